// Finds the next size along a sweep's axis that an Equality or Range row answers.
//
// That a row lists a size is not enough, as its solution may turn the problem down. So the rows
// only say where to look, and the selector is asked about each such size in rising order. What it
// has said is remembered, so that a whole sweep asks about no size of a row twice.
//
// For example, N is swept, one row lists N = 64, and another N from 100 to 200 with a solution that
// needs a multiple of 8. Above 16, the size 64 is tried and found tuned. Above 64, the sizes 100 to
// 103 are turned down, and 104 is the answer.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/sweep.h"

namespace gemmlogic::analysis {

class TunedSizes {
 public:
  // The selector and the problem must outlive this object.
  TunedSizes(const Selector& selector, const SweptProblem& swept)
      : selector_(selector), swept_(swept) {}

  // Returns the least tuned size above `size`, or nothing if there is none. From one call to the
  // next, `size` must not fall unless `across_size` changes.
  absl::StatusOr<std::optional<int64_t>> Above(int64_t size, int64_t across_size);

 private:
  // The sizes of one row along the axis, of which those below `untried` are done with.
  struct Stretch {
    int64_t first;
    int64_t last;
    int64_t untried;
  };

  absl::Status FindRows();
  void StartLine(int64_t across_size);

  const Selector& selector_;
  const SweptProblem& swept_;
  // The rows for the problem's type that list the sizes which do not vary.
  std::vector<Row> rows_;
  // The value across that the members below are for. It is empty before the first call.
  std::optional<int64_t> line_;
  std::vector<Stretch> stretches_;
  std::optional<int64_t> found_;
};

}  // namespace gemmlogic::analysis
