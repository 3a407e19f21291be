#include "gemmlogic/analysis/untuned.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bench_command.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {
namespace {

// Returns the untuned shapes in the order of the input.
std::vector<UntunedShape> UntunedInOrder(const SelectionCounts& selections, Weighing by) {
  std::vector<UntunedShape> untuned;
  if (selections.swept) return untuned;
  untuned.reserve(std::ranges::count(selections.tuned, false));
  double whole = 0;
  for (size_t index = 0; index < selections.shapes.size(); ++index) {
    const Shape shape = selections.shapes[index];
    const double weight =
        by == Weighing::kFlops ? FlopsOf(shape) : static_cast<double>(shape.calls);
    whole += weight;
    if (!selections.tuned[index]) untuned.push_back({index, weight});
  }
  for (UntunedShape& each : untuned) each.share = whole == 0 ? 0 : each.share / whole;
  return untuned;
}

}  // namespace

absl::string_view Name(Weighing by) { return by == Weighing::kFlops ? "flops" : "calls"; }

double FlopsOf(const Shape& shape) {
  const Problem& problem = shape.problem;
  double flops = 2 * static_cast<double>(shape.calls);
  for (const int64_t size : {problem.m, problem.n, problem.k, problem.batch}) {
    flops *= static_cast<double>(size);
  }
  return flops;
}

double UntunedShare(const DeviceCoverage& coverage, Weighing by) {
  double share = 0;
  for (const UntunedShape& each : UntunedInOrder(coverage.selections, by)) share += each.share;
  return share;
}

std::vector<UntunedShape> UntunedShapes(const DeviceCoverage& coverage, Weighing by) {
  std::vector<UntunedShape> untuned = UntunedInOrder(coverage.selections, by);
  std::ranges::stable_sort(untuned, std::greater(), &UntunedShape::share);
  return untuned;
}

void WriteUntunedBench(const CoverageReport& report, Weighing by,
                       absl::FunctionRef<void(absl::string_view)> write) {
  for (const DeviceCoverage& coverage : report.devices) {
    for (const UntunedShape& each : UntunedShapes(coverage, by)) {
      const Shape shape = coverage.selections.shapes[each.shape];
      write(absl::StrCat(BenchCommand(shape.problem, report.environment.With(shape.environment)),
                         " # ", shape.calls, shape.calls == 1 ? " call on " : " calls on ",
                         DeviceName(coverage.device), "\n"));
    }
  }
}

std::string UntunedProblemSizes(const CoverageReport& report, Weighing by) {
  // A row's key has no strides, so shapes that differ only in those are one size.
  struct Item {
    std::string text;
    std::set<SizeKey> sizes;
  };
  std::string text;
  for (const DeviceCoverage& coverage : report.devices) {
    std::vector<Item> items;
    std::map<Problem, size_t> places;
    for (const UntunedShape& each : UntunedShapes(coverage, by)) {
      const Problem problem = coverage.selections.shapes[each.shape].problem;
      const auto [place, added] = places.try_emplace(WithoutSizes(problem), items.size());
      if (added) {
        items.push_back({absl::StrCat("# ", DescribeKind(problem), " on ",
                                      DeviceName(coverage.device), "\n- ProblemSizes:\n")});
      }
      Item& item = items[place->second];
      const SizeKey size = SizeKeyOf(problem);
      if (!item.sizes.insert(size).second) continue;
      absl::StrAppend(&item.text, "  - Exact: [", absl::StrJoin(size, ", "), "]\n");
    }
    for (const Item& item : items) text += item.text;
  }
  return text.empty() ? "[]\n" : text;
}

}  // namespace gemmlogic::analysis
