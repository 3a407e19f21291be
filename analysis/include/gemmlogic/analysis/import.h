// Turns another library's benchmark results into logic. docs/import.md describes the results file.
// Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/logic/device.h"

namespace gemmlogic::analysis {

// What Import() makes logic for, and where it puts that.
struct ImportOptions {
  // The device on which the results were measured.
  Device device;
  // The folder that gets the logic. If it is empty, nothing is written.
  std::string output;
  // The most kernels that the logic may name, or 0 for any number.
  int max_kernels = 0;
  // The release whose search is followed when the loss is measured.
  Behavior behavior;
  // The number of threads, or 0 for one on each core. No result depends on it.
  int jobs = 0;
};

// How much longer some way of choosing takes than the fastest kernel of each size: 0.05 is 5%.
struct TimeLost {
  // By the geometric mean over the sizes, by the sum of their times, and on the worst of them.
  double mean = 0;
  double total = 0;
  double worst = 0;
  // The sizes that got no kernel, or one without a time for them. Each counts as a quarter slower
  // than the slowest kernel that has one.
  size_t untimed = 0;
};

// What Import() made of the results for one problem type.
struct ImportedType {
  ProblemType type;
  // The number of sizes that were measured.
  size_t sizes = 0;
  // The one kernel that loses least over all of them.
  std::string best_single_kernel;
  // Its logic files, relative to the output folder.
  std::vector<std::string> files;
};

// What Import() did, and how good the logic is.
struct ImportReport {
  Device device;
  // The numbers of rows that were used, and of the kernels that they name.
  size_t rows = 0;
  size_t kernels = 0;
  // The kernels that the logic names, in the order of their names.
  std::vector<std::string> kept;
  // This is false if there were too many sets of `max_kernels` to try them all.
  bool best_set_proved = true;
  std::vector<ImportedType> types;
  // What the logic loses on the measured sizes.
  TimeLost measured;
  // What logic that is made without a size loses on it, over all sizes. It is empty if no problem
  // type has two sizes.
  std::optional<TimeLost> held_out;
  // What the best single kernel of each type loses.
  TimeLost single_kernel;
};

// Makes logic of the results in `text`, which messages call `name`. A row that cannot be used is an
// error with its line. Either all files are written or none, and none replaces a file that Import()
// did not write.
absl::StatusOr<ImportReport> Import(absl::string_view name, absl::string_view text,
                                    const ImportOptions& options, Notes* notes = nullptr);

// Returns the line of JSON that `import` prints.
std::string ImportJson(const ImportReport& report);

}  // namespace gemmlogic::analysis
