// What the Python package can ask, in plain C++. Nothing here touches a Python object, so all of it
// runs without the GIL. Results are the JSON that the program prints.
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "configuration.h"
#include "gemmlogic/analysis/columns.h"
#include "gemmlogic/analysis/opened_library.h"
#include "gemmlogic/analysis/selection.h"

namespace gemmlogic::python {

using analysis::Notes;
using analysis::OpenedLibrary;

// Names with their values, as keyword arguments give them.
using Keywords = std::vector<std::pair<std::string, std::string>>;

std::vector<analysis::FieldSetting> SettingsOf(const Keywords& fields);

// An empty name gives no device.
absl::StatusOr<std::optional<Device>> OptionalDevice(const std::string& name);

// How a library is read, in the words of the command line. What is empty is left open.
struct Reading {
  std::string profile;
  std::string kernels;
  std::vector<std::string> switches;
  Keywords variables;
  std::string grid;
  int jobs = 0;
};

// The shapes of a file or a table, with a sentence for each row that could not be read.
struct Workload {
  std::vector<analysis::Shape> shapes;
  Notes unread;
};

// One side of a diff.
struct DiffSide {
  std::string name;
  std::string device;
  Reading reading;
};

// A run of lint: its findings as JSON Lines, its summary, and whether it found no error.
using LintOutcome = std::tuple<std::string, std::string, bool>;

absl::StatusOr<OpenedLibrary> Open(const std::string& name, const std::string& device,
                                   const Reading& reading, Notes* notes);

absl::StatusOr<Workload> ReadWorkload(const std::string& path,
                                      const analysis::ShapeOptions& options,
                                      const std::string& device, Notes* notes);
absl::StatusOr<Workload> ReadWorkload(const analysis::ShapeColumns& table, Notes* notes);

// Returns the JSON of the answer, and the search in words if `options` asks for an explanation.
absl::StatusOr<std::pair<std::string, std::string>> Select(const OpenedLibrary& library,
                                                           const Keywords& fields,
                                                           analysis::SelectOptions options,
                                                           Notes* notes);
absl::StatusOr<std::string> Plan(const OpenedLibrary& library, const Keywords& fields,
                                 const std::string& solution);
absl::StatusOr<std::string> Sweep(const OpenedLibrary& library, const Keywords& fields,
                                  const std::vector<std::string>& devices);

// If `by` is not empty, the result also ranks the untuned shapes by that.
absl::StatusOr<std::string> Coverage(const OpenedLibrary& library, Workload workload,
                                     const std::string& device, const std::string& by);
absl::StatusOr<std::string> Diff(const DiffSide& before, const DiffSide& after,
                                 const Reading& shared, Workload workload,
                                 const std::string& device, Notes* notes);
absl::StatusOr<LintOutcome> Lint(tools::LintRequest request, const std::string& profile,
                                 Notes* notes);

}  // namespace gemmlogic::python
