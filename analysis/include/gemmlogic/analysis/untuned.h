// Ranks the shapes of a workload that no Equality or Range row answers, and writes them for the
// tools that tune. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/coverage.h"

namespace gemmlogic::analysis {

// What makes a shape heavy.
enum class Weighing : uint8_t { kFlops, kCalls };

// Returns "flops" or "calls".
absl::string_view Name(Weighing by);

// Returns the operations of all the calls of a shape, which is 2 x M x N x K x batch x calls.
double FlopsOf(const Shape& shape);

// A shape that is not tuned.
struct UntunedShape {
  // Its index in SelectionCounts::shapes.
  size_t shape = 0;
  // Its share of the weight of all the device's shapes, tuned or not, from 0 to 1.
  double share = 0;
};

// Returns the share of the device's weight that is not tuned, from 0 to 1.
double UntunedShare(const DeviceCoverage& coverage, Weighing by);

// Returns the device's untuned shapes, the heaviest first and equal ones in the order of the input.
// There are none if the coverage was measured without shapes.
std::vector<UntunedShape> UntunedShapes(const DeviceCoverage& coverage, Weighing by);

// Returns CoverageJson() with the untuned shapes of each device.
std::string UntunedJson(const CoverageReport& report, Weighing by);

// Hands the same to `write` in pieces.
void WriteUntunedJson(const CoverageReport& report, Weighing by,
                      absl::FunctionRef<void(absl::string_view)> write);

// Hands `write` a hipblaslt-bench command line for each device's untuned shapes, with the device
// and the calls in a comment.
void WriteUntunedBench(const CoverageReport& report, Weighing by,
                       absl::FunctionRef<void(absl::string_view)> write);

// Returns the untuned sizes as YAML: a list with an item of Tensile's BenchmarkFinalParameters for
// each device and kind of problem, which a comment names. It is the empty list if all are tuned.
std::string UntunedProblemSizes(const CoverageReport& report, Weighing by);

}  // namespace gemmlogic::analysis
