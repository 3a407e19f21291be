// The results of one problem type, as a table of sizes and kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "absl/status/statusor.h"
#include "import/results_file.h"

namespace gemmlogic::analysis {

// A kernel's loss on a size is the logarithm of its time over the fastest kernel's, so that every
// size counts alike however long it takes. This is the loss of one that cannot compute the size.
inline constexpr float kCannotCompute = std::numeric_limits<float>::infinity();

// What is known of one size. Its lists have an item for each of Results::kernels.
struct TimedSize {
  // One of the problems that were measured, with all the workspace that a kernel could need.
  Problem problem;
  // The median of each kernel's times, or 0 if it has none.
  std::vector<float> seconds;
  std::vector<float> losses;
  float fastest = 0;
  // The loss of a kernel that could compute the size and has no time for it. It is taken to be a
  // quarter slower than the slowest that has one.
  float untimed_loss = 0;
};

// The sizes of one problem type, in the order of their keys.
struct Timings {
  ProblemType type;
  std::vector<TimedSize> sizes;
};

// Some of the sizes of one or more Timings.
using TimedSizes = std::vector<const TimedSize*>;

// Groups the rows by problem type and size, in an order that theirs does not change. It is an error
// if the table would pass limits::kTimings.
absl::StatusOr<std::vector<Timings>> Tabulate(const Results& results, Notes* notes);

}  // namespace gemmlogic::analysis
