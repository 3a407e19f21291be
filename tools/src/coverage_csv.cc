#include "coverage_csv.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "command.h"
#include "shape_csv.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using analysis::CoverageReport;
using analysis::DeviceCoverage;
using analysis::ServedShape;
using analysis::Shape;

std::string DeviceCells(const CoverageReport& report, const Device& device) {
  return absl::StrCat(CsvText(DeviceName(device)), ",", CsvText(report.behavior.Name()));
}

std::string ServedColumns() {
  return absl::StrCat(kSelectorColumns, ",", kProblemColumns, ",", kSolutionColumns, ",env,",
                      kLaunchColumns, ",flops");
}

std::string ServedCells(const CoverageReport& report, const Device& device, const Shape& shape,
                        const analysis::Serving& serving) {
  return absl::StrCat(
      DeviceCells(report, device), ",", ProblemCells(shape.problem), ",", SolutionCells(serving),
      ",", analysis::DescribeEnvironment(report.environment.With(shape.environment)), ",",
      LaunchCells(serving, shape.problem), ",", absl::StrFormat("%.0f", analysis::FlopsOf(shape)));
}

void PrintDeviceCounts(const CoverageReport& report) {
  bool first = true;
  for (const auto& [device, solutions, matrix, selections] : report.devices) {
    std::string header = absl::StrCat(kSelectorColumns, ",env");
    std::string row = absl::StrCat(DeviceCells(report, device), ",",
                                   analysis::DescribeEnvironment(report.environment));
    const auto add = [&](absl::string_view name, uint64_t count) {
      absl::StrAppend(&header, ",", name);
      absl::StrAppend(&row, ",", count);
    };
    add("admitted", solutions.admitted);
    add("rejected", solutions.rejected());
    add("distinct_kernels", selections.kernels.size());
    add("problems", selections.all.problems);
    for (const auto& hits : selections.hits) add(hits.name, hits.usage.problems);
    add("miss", selections.misses.problems);
    add("fallback", selections.fallbacks.problems);
    add("cu_fallback", selections.cu_fallbacks.problems);
    add("xf32_fallback", selections.xf32_fallbacks.problems);
    add("estimate", selections.estimates.problems);
    add("cannot_launch", selections.unlaunchable.problems);
    Print(absl::StrCat(std::exchange(first, false) ? header + "\n" : "", row, "\n"));
  }
}

}  // namespace

void PrintCoverageCsv(const CoverageReport& report, const analysis::ShapeList& list) {
  if (list.shapes.empty()) return PrintDeviceCounts(report);
  using Answers = std::vector<std::pair<const Device*, const ServedShape*>>;
  std::map<std::pair<Problem, Environment>, Answers> answers;
  for (const DeviceCoverage& coverage : report.devices) {
    for (const ServedShape& each : coverage.selections.shapes) {
      answers[{each.shape.problem, each.shape.environment}].emplace_back(&coverage.device, &each);
    }
  }
  ShapeCsv csv(list, ServedColumns());
  Print(csv.header());
  for (size_t i = 0; i < list.shapes.size(); ++i) {
    const Shape& shape = list.shapes[i];
    Print(csv.UnreadRows(i));
    for (const auto& [device, served] : answers[{shape.problem, shape.environment}]) {
      if (shape.device.value_or(*device) != *device) continue;
      Print(csv.Row(shape, ServedCells(report, *device, shape, served->serving),
                    ReasonFor(served->serving, served->closest)));
    }
  }
  Print(csv.UnreadRows());
}

void PrintUntunedCsv(const CoverageReport& report, const analysis::ShapeList& list,
                     analysis::Weighing by) {
  ShapeCsv csv(list, ServedColumns() + ",total_calls,share");
  Print(csv.header());
  for (const DeviceCoverage& coverage : report.devices) {
    for (const analysis::UntunedShape& each : UntunedShapes(coverage, by)) {
      const auto& [shape, serving, closest] = *each.served;
      Print(csv.Row(shape,
                    absl::StrCat(ServedCells(report, coverage.device, shape, serving), ",",
                                 shape.calls, ",", each.share),
                    ReasonFor(serving, closest)));
    }
  }
  Print(csv.UnreadRows());
}

}  // namespace gemmlogic::tools
