// The checks of one target's files, and what they share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/analysis/doctor.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::analysis {

using Diagnoses = std::vector<Diagnosis>;

// A check's name, with what to do about its faults.
struct Check {
  Diagnosis Fault(std::string file, std::string message) const;
  Diagnosis Unchecked(std::string file, std::string message) const;
  Diagnosis Note(std::string file, std::string message) const;
  // Returns a fault for the error, unless that says that gemmlogic does not know the content.
  Diagnosis Failed(const std::string& file, const absl::Status& error) const;

  absl::string_view name;
  absl::string_view remedy;
};

// A shard with its solutions, of which it has none if it could not be read.
struct ShardSolutions {
  std::string name;
  std::vector<Solution> solutions;
};

// What could be read of one target's index and shards.
struct TargetFiles {
  InstalledIndex index;
  // The device that was asked about, or else the target's standard part.
  Device device;
  bool device_was_asked = false;
  // The target that the files' names and code carry, which is not the device's for a stepping.
  absl::string_view code_target;
  Library library;
  std::vector<ShardSolutions> shards;
};

// Reads the index and its shards. The result is empty if the index itself is of no use.
absl::StatusOr<std::optional<TargetFiles>> ReadTargetFiles(const InstalledIndex& index,
                                                           const std::optional<Device>& device,
                                                           Behavior behavior, int jobs,
                                                           ExaminedTarget& counts,
                                                           Diagnoses& found);

// Checks that the mapping file leads each solution's index to its shard.
void CheckMapping(const TargetFiles& files, bool required, Diagnoses& found);

// Checks that the code objects hold the main kernels and the helper kernels, and that plans fit.
absl::Status CheckKernels(const TargetFiles& files, int jobs, ExaminedTarget& counts,
                          Diagnoses& found);

// Notes the types that nothing ranks on the device, and the solutions that it is locked out of.
absl::Status CheckReach(const TargetFiles& files, Diagnoses& found);

// Describes some of `total` things by the first, as "2 of 9 kernels, such as NAME".
std::string SomeOf(absl::Span<const std::string> some, size_t total, absl::string_view things);

}  // namespace gemmlogic::analysis
