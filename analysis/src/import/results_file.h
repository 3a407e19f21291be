// A results file is a table of shapes whose rows also name a kernel and give its time or rate.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/import.h"
#include "gemmlogic/internal/host_logic.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {

// One row of a results file.
struct Measurement {
  Problem problem;
  // The type of the logic that answers the problem.
  ProblemType type;
  // An index into Results::kernels.
  uint32_t kernel = 0;
  double seconds = 0;
};

// All that a results file says. Neither list is empty.
struct Results {
  // They are in the order of their names.
  std::vector<editor::HostKernel> kernels;
  std::vector<Measurement> rows;
};

// Returns the floating-point operations of a GEMM, as GFLOP/s counts them.
double OperationsOf(const SizeKey& size);

// Returns whether a size has the multiples that a kernel needs.
bool HasMultiplesFor(const editor::HostKernel& kernel, const SizeKey& size);

// Returns whether a kernel needs no multiples.
inline bool TakesAnySize(const editor::HostKernel& kernel) {
  return std::max({kernel.multiple_m, kernel.multiple_n, kernel.multiple_k}) <= 1;
}

// Reads the rows for the device of `options`. The error names the first few lines that are wrong.
absl::StatusOr<Results> ReadResults(absl::string_view name, absl::string_view text,
                                    const ImportOptions& options, Notes* notes);

}  // namespace gemmlogic::analysis
