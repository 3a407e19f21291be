// Tells a broken installation of hipBLASLt from a whole one, with no GPU. docs/doctor.md lists the
// checks. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"

namespace gemmlogic::analysis {

// What is examined of an installation.
struct DoctorOptions {
  // A device as ParseDevice() reads it, or any other AMD target, such as "gfx1032". Only its files
  // are examined. If it is empty, those of every target are.
  std::string device;
  // The release to follow. If it is empty, the files tell it.
  std::optional<Behavior> profile;
  // The number of threads, or 0 for one on each core. No result depends on it.
  int jobs = 0;
};

// One thing that was found in an installation.
struct Diagnosis {
  enum class Kind : uint8_t {
    kFault,      // hipBLASLt fails or goes wrong because of it.
    kUnchecked,  // gemmlogic could not look, so that a fault may hide here.
    kNote,       // The files are as they were built, and a user should know of it.
  };

  Kind kind;
  // The name of the check, such as "code-object".
  absl::string_view check;
  // The target that it is about, and the path of the file. Either may be empty.
  std::string target;
  std::string file;
  std::string message;
  // What to do about it. Every fault has one.
  std::string remedy;
};

// Returns "fault", "unchecked" or "note".
absl::string_view NameOf(Diagnosis::Kind kind);

// How much of one target's files was examined.
struct ExaminedTarget {
  std::string name;
  // The shards that its index names, and the solutions in those that could be read.
  size_t shards = 0;
  size_t solutions = 0;
  // This many of the solutions have their kernel in a whole code object for the target.
  size_t kernels_found = 0;
  // For this many of those, a plan was compared with what the kernel takes.
  size_t plans_compared = 0;
  // This many distinct helper kernels are needed by those plans.
  size_t helper_kernels = 0;
};

// The state of an installation.
struct DoctorReport {
  // Returns the number of diagnoses of that kind.
  size_t Count(Diagnosis::Kind kind) const;

  // The release that the files look like, and why they may be of another. See InstalledRelease.
  Behavior release;
  std::string release_doubt;
  // The targets that have an index, and those of them that were examined.
  std::vector<std::string> targets;
  std::vector<ExaminedTarget> examined;
  // The faults come first, and the notes last.
  std::vector<Diagnosis> diagnoses;
};

// Examines the installation at `prefix`, which is as for IsInstalledLibrary(). A folder that holds
// none is a fault in the report. It is an error if `prefix` does not exist, or if the device is no
// AMD GPU's name.
absl::StatusOr<DoctorReport> ExamineInstallation(const std::string& prefix,
                                                 const DoctorOptions& options = {});

// Returns the line of JSON that `gemmlogic doctor` prints.
std::string DoctorJson(const DoctorReport& report);

}  // namespace gemmlogic::analysis
