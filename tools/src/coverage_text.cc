#include "coverage_text.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "command.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"
#include "selection_report.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using analysis::SelectionCounts;
using analysis::Usage;

constexpr size_t kMostListed = 5;
constexpr absl::string_view kIndent = "  ";

std::string Percent(uint64_t part, uint64_t whole) {
  if (whole == 0) return "-";
  return absl::StrFormat("%.1f%%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

// The hits in each kind of table and then the misses, by name.
std::vector<std::pair<absl::string_view, Usage>> OutcomesOf(const SelectionCounts& selections) {
  std::vector<std::pair<absl::string_view, Usage>> outcomes;
  outcomes.reserve(selections.hits.size() + 1);
  for (const auto& hits : selections.hits) outcomes.emplace_back(hits.name, hits.usage);
  outcomes.emplace_back("miss", selections.misses);
  return outcomes;
}

std::string DeviceSummary(absl::Span<const analysis::DeviceCoverage> devices) {
  TextRows rows = {{"device", "admitted", "rejected"}};
  for (const auto& [name, usage] : OutcomesOf(devices.front().selections)) {
    rows[0].emplace_back(name);
  }
  rows[0].insert(rows[0].end(), {"kernels", "fallback"});
  for (const auto& [device, admission, matrix, selections, selectors] : devices) {
    std::vector<std::string> row = {DeviceName(device), absl::StrCat(admission.admitted),
                                    absl::StrCat(admission.rejected())};
    for (const auto& [name, usage] : OutcomesOf(selections)) {
      row.push_back(Percent(usage.calls, selections.all.calls));
    }
    row.push_back(absl::StrCat(selections.kernels.size()));
    row.push_back(Percent(selections.fallbacks.calls, selections.all.calls));
    rows.push_back(std::move(row));
  }
  return TextTable(rows, "l" + std::string(rows[0].size() - 1, 'r'));
}

std::string AdmissionText(const analysis::SolutionCounts& admission) {
  const uint64_t all = admission.admitted + admission.rejected();
  TextRows rows;
  for (const analysis::SolutionCounts::Reason& reason : admission.reasons) {
    rows.push_back({absl::StrCat(reason.solutions),
                    absl::StrCat("rejected by ", Name(reason.predicate), ": ", reason.message)});
  }
  const auto add = [&](uint64_t count, const char* what) {
    if (count != 0) rows.push_back({absl::StrCat(count), what});
  };
  add(admission.unreferenced, "admitted, but named by no row");
  add(admission.free_size, "admitted, but FreeSize and so never ranked");
  add(admission.for_other_parts, "more are for other CU counts or chips");
  return absl::StrCat("Solutions: ", admission.admitted, " of ", all, " admitted (",
                      Percent(admission.admitted, all), ")\n", TextTable(rows, "r", kIndent));
}

std::string MatrixText(const std::vector<analysis::TypeRow>& matrix) {
  constexpr absl::string_view kMarks = ".f=#";  // By Reach.
  if (matrix.empty()) return "Types: none\n";
  TextRows rows = {{""}};
  for (const auto& cell : matrix.front().cells) rows[0].emplace_back(cell.epilogue);
  for (const analysis::TypeRow& types : matrix) {
    std::vector<std::string> row = {types.types};
    for (const auto& cell : types.cells) {
      std::string& marks = row.emplace_back();
      for (const analysis::Reach reach : cell.reach) marks += kMarks[static_cast<size_t>(reach)];
    }
    rows.push_back(std::move(row));
  }
  return absl::StrCat("Types, each cell for ", absl::StrJoin(analysis::kTransposeNames, " "),
                      " (# any size, = listed sizes, f FreeSize only, . hole)\n",
                      TextTable(rows, "", kIndent));
}

std::string More(size_t count) {
  if (count <= kMostListed) return "";
  return absl::StrCat(kIndent, "and ", count - kMostListed, " more; --format json lists all\n");
}

std::string OutcomesText(const SelectionCounts& selections) {
  const bool weighted = selections.all.calls != selections.all.problems;
  TextRows rows;
  const auto add = [&](absl::string_view name, const Usage& usage) {
    rows.push_back({std::string(name), absl::StrCat(usage.problems),
                    Percent(usage.problems, selections.all.problems)});
    if (!weighted) return;
    rows.back().insert(rows.back().end(), {Percent(usage.calls, selections.all.calls), "of calls"});
  };
  for (const auto& [name, usage] : OutcomesOf(selections)) add(name, usage);
  for (const auto& [name, usage] : {std::pair("arbitrary fallback", selections.fallbacks),
                                    std::pair("CU fallback", selections.cu_fallbacks),
                                    std::pair("xf32 as f32", selections.xf32_fallbacks),
                                    std::pair("estimates", selections.estimates),
                                    std::pair("cannot launch", selections.unlaunchable)}) {
    if (usage.problems != 0) add(name, usage);
  }
  return absl::StrCat(selections.swept ? "Sweep: " : "Shapes: ", selections.all.problems,
                      selections.all.problems == 1 ? " problem" : " problems",
                      weighted ? absl::StrCat(", ", selections.all.calls, " calls") : "", "\n",
                      TextTable(rows, "lrrr", kIndent));
}

std::string KernelsText(const SelectionCounts& selections) {
  TextRows rows;
  for (const auto& kernel : absl::MakeSpan(selections.kernels).subspan(0, kMostListed)) {
    rows.push_back({Percent(kernel.usage.calls, selections.all.calls),
                    analysis::DescribeTile(kernel.solution), analysis::Identity(kernel.solution),
                    kernel.estimate ? "(estimate)" : ""});
  }
  return absl::StrCat("Distinct kernels: ", selections.kernels.size(), "\n",
                      TextTable(rows, "r", kIndent), More(selections.kernels.size()));
}

std::string TroublesText(absl::string_view title,
                         absl::Span<const SelectionCounts::Trouble> troubles,
                         const analysis::DeviceCoverage& coverage) {
  if (troubles.empty()) return "";
  const SelectionCounts& selections = coverage.selections;
  TextRows rows;
  for (const auto& [index, usage] : troubles.subspan(0, kMostListed)) {
    const analysis::Shape shape = selections.shapes[index];
    const analysis::Serving serving = coverage.Serve(shape);
    const std::string reason = serving.ranked() ? serving.refusal : serving.Trouble();
    const std::string place = shape.line != 0 ? absl::StrCat("line ", shape.line, ": ") : "";
    rows.push_back({Percent(usage.calls, selections.all.calls),
                    absl::StrCat(place, usage.problems > 1 ? "such as " : "",
                                 analysis::DescribeProblem(shape.problem), ": ", reason)});
  }
  return absl::StrCat(title, "\n", TextTable(rows, "r", kIndent), More(troubles.size()));
}

// Names a shape by its line, and by the first of the user's own cells that is no number.
std::string ShapeLabel(const analysis::Shape& shape) {
  std::string label = shape.line != 0 ? absl::StrCat("line ", shape.line) : "";
  for (const analysis::UserCell& cell : shape.user_cells) {
    if (std::ranges::any_of(cell.text, absl::ascii_isalpha)) {
      return absl::StrCat(Printable(cell.text), label.empty() ? "" : ", ", label);
    }
  }
  return label;
}

std::vector<std::string> UntunedCells(const analysis::DeviceCoverage& coverage,
                                      const analysis::UntunedShape& untuned) {
  const analysis::Shape shape = coverage.selections.shapes[untuned.shape];
  const analysis::Serving serving = coverage.Serve(shape);
  std::vector<std::string> cells = {absl::StrFormat("%.1f%%", 100 * untuned.share),
                                    Grouped(shape.calls), ShapeLabel(shape),
                                    analysis::DescribeProblem(shape.problem)};
  if (!serving.choice) {
    cells.emplace_back("no solution");
    return cells;
  }
  const Choice& choice = *serving.choice;
  const std::optional<double> distance = analysis::RowDistance(choice, shape.problem);
  cells.insert(cells.end(), {absl::StrCat(analysis::DescribeTile(choice.solution),
                                          choice.estimate() ? " (estimate)" : "",
                                          serving.refusal.empty() ? "" : " (cannot launch)"),
                             choice.unranked ? "arbitrary fallback" : DescribeSource(choice),
                             distance ? absl::StrFormat("%.2fx", *distance) : "",
                             absl::StrFormat("%.2f", serving.facts.waves),
                             absl::StrFormat("%.0f%%", 100 * serving.facts.padding)});
  return cells;
}

std::string UntunedSummary(const analysis::DeviceCoverage& coverage, analysis::Weighing by) {
  const SelectionCounts& selections = coverage.selections;
  return absl::StrFormat(
      "Untuned: %s of %s, %.1f%% of the %s", Grouped(std::ranges::count(selections.tuned, false)),
      Counted(selections.all.problems, "problem"), 100 * UntunedShare(coverage, by), Name(by));
}

std::string CoverageOpening(const analysis::CoverageReport& report) {
  std::string text = absl::StrCat(
      "Profile ", analysis::DescribeProfile(report.behavior, report.environment), "\n");
  for (const Environment& own : report.shape_environments) {
    absl::StrAppend(&text, "Some problems have ", analysis::DescribeEnvironment(own), "\n");
  }
  return text + UnreadText(report, "");
}

std::string DeviceHeading(const Device& device) {
  return absl::StrCat("\n== ", DeviceName(device), " (", device.target->name, ", ",
                      Counted(device.cu_count, "CU"), ")\n");
}

}  // namespace

std::string CoverageText(const analysis::CoverageReport& report) {
  std::string text = CoverageOpening(report);
  if (report.devices.size() > 1) absl::StrAppend(&text, "\n", DeviceSummary(report.devices));
  for (const analysis::DeviceCoverage& coverage : report.devices) {
    const SelectionCounts& selections = coverage.selections;
    const std::string logic = AdmissionText(coverage.solutions) + MatrixText(coverage.matrix);
    const std::string untuned =
        selections.swept
            ? ""
            : UntunedSummary(coverage, analysis::Weighing::kFlops) + "; --untuned lists them\n";
    const std::string answers = absl::StrCat(
        OutcomesText(selections), untuned, KernelsText(selections),
        TroublesText("Missed", selections.missed, coverage),
        TroublesText("Selected, but cannot launch", selections.cannot_launch, coverage));
    absl::StrAppend(&text, DeviceHeading(coverage.device),
                    selections.swept ? logic + answers : answers + logic);
  }
  return text;
}

void PrintUntunedText(const analysis::CoverageReport& report, analysis::Weighing by) {
  const std::vector<std::string> headings = {"Share", "Calls",    "Shape", "Problem", "Kernel",
                                             "From",  "Distance", "Waves", "Padding"};
  Print(CoverageOpening(report));
  bool any = false;
  for (const analysis::DeviceCoverage& coverage : report.devices) {
    Print(absl::StrCat(DeviceHeading(coverage.device), UntunedSummary(coverage, by), "\n"));
    const std::vector<analysis::UntunedShape> untuned = UntunedShapes(coverage, by);
    if (untuned.empty()) continue;
    any = true;
    // There may be millions of rows, so each is made twice in place of being kept.
    TextColumns columns("rrllllrrr", kIndent);
    columns.Fit(headings);
    for (const auto& each : untuned) columns.Fit(UntunedCells(coverage, each));
    Print(columns.Line(headings));
    for (const auto& each : untuned) Print(columns.Line(UntunedCells(coverage, each)));
  }
  if (!any) return;
  Print(absl::StrCat("\nThe distance is the largest factor between a size and the row's.\n",
                     kCountsCaveat, "\n"));
}

std::string UnreadText(const analysis::CoverageReport& report, absl::string_view prefix) {
  const analysis::Notes& unread = report.unread_shapes;
  if (unread.empty()) return "";
  return absl::StrCat(prefix, "Not counted: ", Counted(unread.size(), "line"),
                      " that could not be read, such as ", Printable(unread.front()), "\n");
}

}  // namespace gemmlogic::tools
