#include "selection_report.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/logic_file.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using analysis::Selection;

std::string Marks(const Choice& choice) {
  return absl::StrCat(choice.cu_fallback ? ", CU fallback" : "",
                      choice.xf32_fallback ? ", as f32 for want of xf32" : "",
                      choice.estimate() ? ", estimate: " : "", analysis::EstimateReason(choice));
}

// `source` says what else led to the choice, after its table and row.
std::string ChoiceText(const Choice& choice, absl::string_view source) {
  const Solution& solution = choice.solution;
  std::string text =
      absl::StrCat(analysis::DescribeTile(solution), " from ", Name(solution.table().type()));
  if (choice.row != Choice::kNoRow) {
    absl::StrAppend(&text, " row ", analysis::DescribeRow(solution.table().row(choice.row)));
  }
  absl::StrAppend(&text, source, Marks(choice), "\n     ", analysis::Identity(solution));
  if (solution.installed()) absl::StrAppend(&text, ", index ", solution.index());
  return absl::StrCat(text, "\n     ", solution.kernel_name(), "\n");
}

std::string AsText(const Selection& selection) {
  const analysis::Shape& shape = selection.shape;
  const Selector& selector = selection.selector;
  std::string text = absl::StrCat(
      analysis::DescribeProblem(shape.problem), " on ", DeviceName(*shape.device), ", profile ",
      analysis::DescribeProfile(selector.behavior(), selector.environment()), "\n");
  for (size_t i = 0; i < selection.choices.size(); ++i) {
    const std::string source =
        i == 0 && selection.override_line != 0
            ? absl::StrCat(", by line ", selection.override_line, " of the override file")
            : "";
    absl::StrAppend(&text, "  ", i + 1, ". ", ChoiceText(selection.choices[i], source));
  }
  if (const std::optional<Fallback>& fallback = selection.fallback) {
    absl::StrAppend(&text, "  ", analysis::DescribeFallback(fallback->pool_size),
                    "\n  fallback: ", ChoiceText(fallback->choice, ""));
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

constexpr char kCsvHeader[] =
    "device,profile,kind,m,n,k,batch,rank,file,position,index,kernel,library_type,fingerprint,"
    "cu_fallback,xf32_fallback,estimate,fallback,pool_size,env\n";

// The cells from `file` to `fallback`.
std::string ChoiceCells(const Choice& choice) {
  const Solution& solution = choice.solution;
  return absl::StrJoin(
      std::tuple(CsvText(solution.file()), solution.position(), solution.index(),
                 CsvText(solution.kernel_name()), Name(solution.table().type()),
                 FormatFingerprint(solution.fingerprint()), choice.cu_fallback,
                 choice.xf32_fallback, choice.estimate(), choice.unranked ? "arbitrary" : ""),
      ",");
}

// A row for each choice, or one without a rank for the fallback, or one with empty cells.
std::string AsCsv(const Selection& selection) {
  const Problem& problem = selection.shape.problem;
  const std::string start = absl::StrJoin(
      std::tuple(CsvText(DeviceName(*selection.shape.device)), selection.selector.behavior().Name(),
                 CsvText(analysis::DescribeKind(problem)), problem.m, problem.n, problem.k,
                 problem.batch),
      ",");
  const std::string end =
      "," + analysis::DescribeEnvironment(selection.selector.environment()) + "\n";
  if (const std::optional<Fallback>& fallback = selection.fallback) {
    return absl::StrCat(start, ",,", ChoiceCells(fallback->choice), ",", fallback->pool_size, end);
  }
  if (selection.choices.empty()) return absl::StrCat(start, ",,,,,,,,,,,,", end);
  std::string text;
  for (size_t i = 0; i < selection.choices.size(); ++i) {
    absl::StrAppend(&text, start, ",", i + 1, ",", ChoiceCells(selection.choices[i]), ",", end);
  }
  return text;
}

}  // namespace

std::string SelectionReport::Format(const Selection& selection) {
  const bool is_first = !std::exchange(started_, true);
  if (format_ == "json") return SelectionJson(selection);
  if (format_ == "csv") return (is_first ? kCsvHeader : "") + AsCsv(selection);
  return AsText(selection);
}

}  // namespace gemmlogic::tools
