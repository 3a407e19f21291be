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

absl::string_view Name(Weighing by) { return by == Weighing::kFlops ? "flops" : "calls"; }

double FlopsOf(const Shape& shape) {
  const Problem& problem = shape.problem;
  double flops = 2 * static_cast<double>(shape.calls);
  for (const int64_t size : {problem.m, problem.n, problem.k, problem.batch}) {
    flops *= static_cast<double>(size);
  }
  return flops;
}

std::vector<UntunedShape> UntunedShapes(const DeviceCoverage& coverage, Weighing by) {
  const auto weight_of = [by](const Shape& shape) {
    return by == Weighing::kFlops ? FlopsOf(shape) : static_cast<double>(shape.calls);
  };
  double whole = 0;
  for (const ServedShape& each : coverage.selections.shapes) whole += weight_of(each.shape);
  std::vector<UntunedShape> untuned;
  for (const ServedShape& each : coverage.selections.shapes) {
    if (each.serving.tuned()) continue;
    untuned.push_back({&each, whole == 0 ? 0 : weight_of(each.shape) / whole});
  }
  std::ranges::stable_sort(untuned, std::greater(), &UntunedShape::share);
  return untuned;
}

std::string UntunedBenchLines(const CoverageReport& report, Weighing by) {
  std::string text;
  for (const DeviceCoverage& coverage : report.devices) {
    for (const UntunedShape& each : UntunedShapes(coverage, by)) {
      const Shape& shape = each.served->shape;
      absl::StrAppend(&text,
                      BenchCommand(shape.problem, report.environment.With(shape.environment)),
                      " # ", shape.calls, shape.calls == 1 ? " call on " : " calls on ",
                      DeviceName(coverage.device), "\n");
    }
  }
  return text;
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
      const Problem& problem = each.served->shape.problem;
      const auto [place, added] = places.try_emplace(WithoutSizes(problem), items.size());
      if (added) {
        items.push_back({absl::StrCat("# ", DescribeKind(problem), " on ",
                                      DeviceName(coverage.device), "\n- ProblemSizes:\n")});
      }
      Item& item = items[place->second];
      const SizeKey size = {problem.m, problem.n, problem.batch, problem.k};
      if (!item.sizes.insert(size).second) continue;
      absl::StrAppend(&item.text, "  - Exact: [", absl::StrJoin(size, ", "), "]\n");
    }
    for (const Item& item : items) text += item.text;
  }
  return text.empty() ? "[]\n" : text;
}

}  // namespace gemmlogic::analysis
