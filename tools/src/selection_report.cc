#include "selection_report.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "diff/phrases.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::tools {
namespace {

using analysis::Selection;
using analysis::Serving;

void AppendFacts(const Serving& serving, const Device& device, std::string& text) {
  const LaunchFacts& facts = serving.facts;
  if (serving.choice->solution.spec().host) {
    text += "launched by its host";
  } else {
    text += Counted(facts.workgroups, "workgroup");
    if (facts.split > 1) absl::StrAppend(&text, " with K in ", facts.split, " parts");
    absl::StrAppendFormat(&text, ", %.2f waves over %s", facts.waves, CountedCus(device.cu_count));
  }
  absl::StrAppendFormat(&text, ", %.1f%% padding, %s of workspace", 100 * facts.padding,
                        DescribeBytes(facts.workspace));
}

// `override_line` is the line of the override file that led to the choice, or 0.
void AppendChoice(const Serving& serving, const Device& device, uint32_t override_line,
                  std::string& text) {
  constexpr absl::string_view kNextLine = "\n     ";
  const Choice& choice = *serving.choice;
  const Solution& solution = choice.solution;
  absl::StrAppend(&text, analysis::DescribeTile(solution), " from ", DescribeSource(choice));
  if (override_line != 0) {
    absl::StrAppend(&text, ", by line ", override_line, " of the override file");
  }
  if (choice.cu_fallback) text += ", CU fallback";
  if (choice.xf32_fallback) text += ", as f32 for want of xf32";
  if (choice.estimate()) absl::StrAppend(&text, ", estimate: ", analysis::EstimateReason(choice));
  absl::StrAppend(&text, kNextLine, analysis::Identity(solution));
  if (solution.installed()) absl::StrAppend(&text, ", index ", solution.index());
  absl::StrAppend(&text, kNextLine, solution.kernel_name(), kNextLine);
  AppendFacts(serving, device, text);
  if (!serving.refusal.empty()) {
    absl::StrAppend(&text, kNextLine, "cannot launch: ", serving.refusal);
  }
  text += '\n';
}

}  // namespace

std::string DescribeSource(const Choice& choice) {
  const Table table = choice.solution.table();
  if (choice.row == Choice::kNoRow) return std::string(Name(table.type()));
  return absl::StrCat(Name(table.type()), " row ", analysis::DescribeRow(table.row(choice.row)));
}

void AppendSelectionText(const Selection& selection, std::string& text) {
  const Device& device = *selection.shape.device;
  const Selector& selector = selection.selector;
  absl::StrAppend(&text, analysis::DescribeProblem(selection.shape.problem), " on ",
                  DeviceName(device), ", profile ",
                  analysis::DescribeProfile(selector.behavior(), selector.environment()), "\n");
  const std::vector<Serving> servings = ServingsOf(selection);
  for (size_t i = 0; i < selection.choices.size(); ++i) {
    absl::StrAppend(&text, "  ", i + 1, ". ");
    AppendChoice(servings[i], device, i == 0 ? selection.override_line : 0, text);
  }
  if (const std::optional<Fallback>& fallback = selection.fallback) {
    absl::StrAppend(&text, "  ", analysis::DescribeFallback(fallback->pool_size), "\n  fallback: ");
    AppendChoice(servings.front(), device, /*override_line=*/0, text);
  } else if (selection.choices.empty()) {
    text += "  no solution\n";
  }
  if (!selection.closest.empty()) absl::StrAppend(&text, "  closest: ", selection.closest, "\n");
  if (!selection.trace) return;
  const std::string trace = analysis::DescribeTrace(*selection.trace);
  for (const absl::string_view line : absl::StrSplit(trace, '\n', absl::SkipEmpty())) {
    absl::StrAppend(&text, "  | ", line, "\n");
  }
}

ShapeCsv SelectionCsv(const analysis::PackedShapeList& list) {
  return {list, absl::StrCat(kSelectorColumns, ",", kProblemColumns, ",rank,", kSolutionColumns,
                             ",env,", kLaunchColumns)};
}

void AppendSelectionRows(const Selection& selection, const ShapeCsv& csv, std::string& text) {
  const Problem& problem = selection.shape.problem;
  std::vector<Serving> servings = ServingsOf(selection);
  if (servings.empty()) servings.emplace_back();
  for (size_t i = 0; i < servings.size(); ++i) {
    const std::string cells = absl::StrCat(
        SelectorCells(selection.selector), ",", ProblemCells(problem), ",",
        selection.choices.empty() ? "" : absl::StrCat(i + 1), ",", SolutionCells(servings[i]), ",",
        analysis::DescribeEnvironment(selection.selector.environment()), ",",
        LaunchCells(servings[i], problem));
    text += csv.Row(selection.shape, cells, ReasonFor(servings[i], selection.closest));
  }
}

}  // namespace gemmlogic::tools
