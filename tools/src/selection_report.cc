#include "selection_report.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "diff/phrases.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"

namespace gemmlogic::tools {
namespace {

using analysis::Selection;
using analysis::Serving;

std::string Marks(const Choice& choice) {
  return absl::StrCat(choice.cu_fallback ? ", CU fallback" : "",
                      choice.xf32_fallback ? ", as f32 for want of xf32" : "",
                      choice.estimate() ? ", estimate: " : "", analysis::EstimateReason(choice));
}

std::string FactsText(const Serving& serving, const Device& device) {
  const LaunchFacts& facts = serving.facts;
  const std::string launch =
      serving.choice->solution.spec().host
          ? "launched by its host"
          : absl::StrFormat(
                "%s%s, %.2f waves over %d CUs", Counted(facts.workgroups, "workgroup"),
                facts.split > 1 ? absl::StrCat(" with K in ", facts.split, " parts") : "",
                facts.waves, device.cu_count);
  return absl::StrFormat("%s, %.1f%% padding, %s of workspace", launch, 100 * facts.padding,
                         DescribeBytes(facts.workspace));
}

// `source` says what else led to the choice, after its table and row.
std::string ChoiceText(const Serving& serving, const Device& device, absl::string_view source) {
  constexpr absl::string_view kNextLine = "\n     ";
  const Choice& choice = *serving.choice;
  const Solution& solution = choice.solution;
  std::string text =
      absl::StrCat(analysis::DescribeTile(solution), " from ", DescribeSource(choice), source,
                   Marks(choice), kNextLine, analysis::Identity(solution));
  if (solution.installed()) absl::StrAppend(&text, ", index ", solution.index());
  absl::StrAppend(&text, kNextLine, solution.kernel_name(), kNextLine, FactsText(serving, device));
  if (!serving.refusal.empty())
    absl::StrAppend(&text, kNextLine, "cannot launch: ", serving.refusal);
  return text + "\n";
}

std::string AsText(const Selection& selection) {
  const analysis::Shape& shape = selection.shape;
  const Selector& selector = selection.selector;
  std::string text = absl::StrCat(
      analysis::DescribeProblem(shape.problem), " on ", DeviceName(*shape.device), ", profile ",
      analysis::DescribeProfile(selector.behavior(), selector.environment()), "\n");
  const std::vector<Serving> servings = ServingsOf(selection);
  for (size_t i = 0; i < selection.choices.size(); ++i) {
    const std::string source =
        i == 0 && selection.override_line != 0
            ? absl::StrCat(", by line ", selection.override_line, " of the override file")
            : "";
    absl::StrAppend(&text, "  ", i + 1, ". ", ChoiceText(servings[i], *shape.device, source));
  }
  if (const std::optional<Fallback>& fallback = selection.fallback) {
    absl::StrAppend(&text, "  ", analysis::DescribeFallback(fallback->pool_size),
                    "\n  fallback: ", ChoiceText(servings.front(), *shape.device, ""));
  } else if (selection.choices.empty()) {
    text += "  no solution\n";
  }
  if (!selection.closest.empty()) absl::StrAppend(&text, "  closest: ", selection.closest, "\n");
  if (selection.trace) {
    const std::string trace = analysis::DescribeTrace(*selection.trace);
    for (absl::string_view line : absl::StrSplit(trace, '\n', absl::SkipEmpty())) {
      absl::StrAppend(&text, "  | ", line, "\n");
    }
  }
  return text;
}

// A row for each choice, or one without a rank for the fallback, or one with empty cells.
std::string AsCsv(const Selection& selection, const ShapeCsv& csv) {
  const Problem& problem = selection.shape.problem;
  std::vector<Serving> servings = ServingsOf(selection);
  if (servings.empty()) servings.emplace_back();
  std::string text;
  for (size_t i = 0; i < servings.size(); ++i) {
    const std::string cells = absl::StrCat(
        SelectorCells(selection.selector), ",", ProblemCells(problem), ",",
        selection.choices.empty() ? "" : absl::StrCat(i + 1), ",", SolutionCells(servings[i]), ",",
        analysis::DescribeEnvironment(selection.selector.environment()), ",",
        LaunchCells(servings[i], problem));
    text += csv.Row(selection.shape, cells, ReasonFor(servings[i], selection.closest));
  }
  return text;
}

}  // namespace

std::string DescribeSource(const Choice& choice) {
  const Table table = choice.solution.table();
  if (choice.row == Choice::kNoRow) return std::string(Name(table.type()));
  return absl::StrCat(Name(table.type()), " row ", analysis::DescribeRow(table.row(choice.row)));
}

SelectionReport::SelectionReport(std::string format, const analysis::ShapeList& list)
    : format_(std::move(format)),
      csv_(list, absl::StrCat(kSelectorColumns, ",", kProblemColumns, ",rank,", kSolutionColumns,
                              ",env,", kLaunchColumns)) {}

std::string SelectionReport::Format(const Selection& selection) {
  const size_t index = answered_++;
  if (format_ == "json") return SelectionJson(selection);
  if (format_ == "csv") {
    return absl::StrCat(index == 0 ? csv_.header() : "", csv_.UnreadRows(index),
                        AsCsv(selection, csv_));
  }
  shows_counts_ = shows_counts_ || selection.fallback || !selection.choices.empty();
  return AsText(selection);
}

std::string SelectionReport::Finish() {
  if (format_ == "csv") return csv_.UnreadRows();
  return shows_counts_ ? absl::StrCat(kCountsCaveat, "\n") : "";
}

}  // namespace gemmlogic::tools
