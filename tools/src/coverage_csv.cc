#include "coverage_csv.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "command.h"
#include "gemmlogic/logic/status_macros.h"
#include "print_each.h"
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
  for (const auto& [device, solutions, matrix, selections, selectors] : report.devices) {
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

absl::Status PrintCoverageCsv(const CoverageReport& report, const analysis::PackedShapeList& list,
                              int jobs) {
  if (list.shapes.empty()) {
    PrintDeviceCounts(report);
    return absl::OkStatus();
  }
  const ShapeCsv csv(list, ServedColumns());
  Print(csv.header());
  GEMMLOGIC_RETURN_IF_ERROR(
      PrintEach(list.shapes.size(), jobs, [&](size_t index, std::string& text) {
        const Shape shape = list.shapes[index];
        text += csv.UnreadRows(index);
        for (const DeviceCoverage& coverage : report.devices) {
          if (shape.device.value_or(coverage.device) != coverage.device) continue;
          const ServedShape served = report.Explain(coverage, shape);
          text += csv.Row(shape, ServedCells(report, coverage.device, shape, served.serving),
                          ReasonFor(served.serving, served.closest));
        }
        return absl::OkStatus();
      }));
  Print(csv.UnreadRows(list.shapes.size()));
  return absl::OkStatus();
}

absl::Status PrintUntunedCsv(const CoverageReport& report, const analysis::PackedShapeList& list,
                             analysis::Weighing by, int jobs) {
  const ShapeCsv csv(list, ServedColumns() + ",total_calls,share");
  Print(csv.header());
  for (const DeviceCoverage& coverage : report.devices) {
    const std::vector<analysis::UntunedShape> untuned = UntunedShapes(coverage, by);
    GEMMLOGIC_RETURN_IF_ERROR(PrintEach(untuned.size(), jobs, [&](size_t i, std::string& text) {
      const auto [shape, serving, closest] =
          report.Explain(coverage, coverage.selections.shapes[untuned[i].shape]);
      text += csv.Row(shape,
                      absl::StrCat(ServedCells(report, coverage.device, shape, serving), ",",
                                   shape.calls, ",", untuned[i].share),
                      ReasonFor(serving, closest));
      return absl::OkStatus();
    }));
  }
  Print(csv.UnreadRows(0, list.shapes.size()));
  return absl::OkStatus();
}

}  // namespace gemmlogic::tools
