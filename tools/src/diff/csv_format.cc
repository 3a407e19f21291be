#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "command.h"
#include "diff/formats.h"
#include "gemmlogic/logic/status_macros.h"
#include "print_each.h"
#include "shape_csv.h"

namespace gemmlogic::tools {
namespace {

// Returns the columns of one side, each with `prefix` before its name.
std::string SideColumns(absl::string_view prefix) {
  return absl::StrReplaceAll(
      absl::StrCat(",", kSelectorColumns, ",", kSolutionColumns, ",", kLaunchColumns),
      {{",", absl::StrCat(",", prefix)}});
}

std::string SideCells(const Selector& selector, const analysis::Serving& serving,
                      const Problem& problem) {
  return absl::StrCat(",", SelectorCells(selector), ",", SolutionCells(serving), ",",
                      LaunchCells(serving, problem));
}

std::string ComparedRow(const ShapeCsv& csv, const analysis::DiffReport& report,
                        const analysis::ComparedShape& compared) {
  const auto& [shape, on, kind, before, after] = compared;
  const std::string cells = absl::StrCat(
      kind ? Name(*kind) : "none", ",", Name(report.verdict), ",", ProblemCells(shape->problem),
      ",", analysis::DescribeEnvironment(on->after.environment()),
      SideCells(on->before, before, shape->problem), SideCells(on->after, after, shape->problem));
  std::string reason = before.Trouble();
  if (!reason.empty()) reason.insert(0, "old: ");
  if (const std::string trouble = after.Trouble(); !trouble.empty()) {
    absl::StrAppend(&reason, reason.empty() ? "" : "; ", "new: ", trouble);
  }
  return csv.Row(*shape, cells, reason);
}

}  // namespace

absl::Status PrintDiffCsv(const analysis::DiffReport& report, const analysis::PackedShapeList& list,
                          int jobs) {
  const ShapeCsv csv(list, absl::StrCat("change,verdict,", kProblemColumns, ",env",
                                        SideColumns("old_"), SideColumns("new_")));
  Print(csv.header());
  if (report.derived) {
    return VisitChangedShapes(report, [&](const analysis::ComparedShape& each) {
      Print(ComparedRow(csv, report, each));
    });
  }
  const analysis::GivenShapeVisitor visitor(report);
  GEMMLOGIC_RETURN_IF_ERROR(
      PrintEach(list.shapes.size(), jobs, [&](size_t index, std::string& text) {
        text += csv.UnreadRows(index);
        return visitor.Visit(list.shapes[index], [&](const analysis::ComparedShape& each) {
          text += ComparedRow(csv, report, each);
        });
      }));
  Print(csv.UnreadRows(list.shapes.size()));
  return absl::OkStatus();
}

}  // namespace gemmlogic::tools
