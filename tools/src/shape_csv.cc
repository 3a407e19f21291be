#include "shape_csv.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/logic_file.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

std::string EmptyCells(absl::string_view columns) {
  std::string commas(std::ranges::count(columns, ','), ',');
  return commas;
}

// A number with a sign is no formula, and has to stay as it is to match the input.
std::string UserCellText(absl::string_view text) {
  double number = 0;
  const bool is_number = text.find_first_not_of("+-.0123456789eE") == absl::string_view::npos &&
                         absl::SimpleAtod(text, &number);
  return is_number ? std::string(text) : CsvText(text);
}

}  // namespace

std::string ProblemCells(const Problem& problem) {
  return absl::StrJoin(std::tuple(CsvText(analysis::DescribeKind(problem)), problem.m, problem.n,
                                  problem.k, problem.batch),
                       ",");
}

std::string SelectorCells(const Selector& selector) {
  return absl::StrCat(CsvText(DeviceName(selector.device())), ",",
                      CsvText(selector.behavior().Name()));
}

std::string SolutionCells(const analysis::Serving& serving) {
  if (!serving.choice) return EmptyCells(kSolutionColumns);
  const Choice& choice = *serving.choice;
  const Solution& solution = choice.solution;
  return absl::StrJoin(
      std::tuple(CsvText(solution.file()), solution.position(), solution.index(),
                 CsvText(solution.kernel_name()), Name(solution.table().type()),
                 FormatFingerprint(solution.fingerprint()), choice.cu_fallback,
                 choice.xf32_fallback, choice.estimate(),
                 choice.unranked ? absl::StrCat("arbitrary,", serving.pool_size) : ","),
      ",");
}

std::string LaunchCells(const analysis::Serving& serving, const Problem& problem) {
  if (!serving.choice) return "0" + EmptyCells(kLaunchColumns);
  std::string row_cells = ",,";
  if (const std::optional<double> distance = analysis::RowDistance(*serving.choice, problem)) {
    const Row row = serving.choice->solution.table().row(serving.choice->row);
    row_cells = absl::StrCat(CsvText(analysis::DescribeRow(row)), ",", row.line, ",", *distance);
  }
  const LaunchFacts& facts = serving.facts;
  return absl::StrJoin(
      std::tuple(serving.tuned(), row_cells, facts.tile_m, facts.tile_n, facts.depth, facts.split,
                 facts.stream_k, facts.workgroups, facts.waves, facts.padding, facts.workspace),
      ",");
}

std::string ReasonFor(const analysis::Serving& serving, absl::string_view closest) {
  return absl::StrCat(serving.Trouble(), closest.empty() ? "" : "; closest: ", closest);
}

ShapeCsv::ShapeCsv(const analysis::PackedShapeList& list, absl::string_view columns)
    : unread_(list.unread),
      user_columns_(list.user_columns),
      writes_calls_(std::ranges::none_of(
          user_columns_,
          [](const std::string& name) { return absl::EqualsIgnoreCase(name, "calls"); })),
      empty_cells_(EmptyCells(columns)),
      header_(absl::StrCat(columns, ",reason,input_line", writes_calls_ ? ",calls" : "")) {
  // Spreadsheets and SQL ignore the case of a name.
  std::set<std::string> taken = absl::StrSplit(header_, ',');
  for (std::string name : user_columns_) {
    while (!taken.insert(absl::AsciiStrToLower(name)).second) name.insert(0, "input_");
    absl::StrAppend(&header_, ",", CsvText(name));
  }
  header_ += "\n";
}

std::string ShapeCsv::Row(const analysis::Shape& shape, absl::string_view cells,
                          absl::string_view reason) const {
  return absl::StrCat(cells, ",", CsvText(reason), ",",
                      InputCells(shape.line, absl::StrCat(shape.calls), shape.user_cells));
}

std::string ShapeCsv::UnreadRows(size_t first, size_t last) const {
  std::string text;
  for (auto next = std::ranges::lower_bound(unread_, first, {}, &analysis::UnreadRow::place);
       next != unread_.end() && next->place <= last; ++next) {
    const analysis::UnreadRow& row = *next;
    absl::StrAppend(&text, empty_cells_, ",", CsvText("not read: " + row.reason), ",",
                    InputCells(row.line, "", row.user_cells));
  }
  return text;
}

std::string ShapeCsv::InputCells(uint32_t line, absl::string_view calls,
                                 const std::vector<analysis::UserCell>& cells) const {
  std::string text = line == 0 ? "" : absl::StrCat(line);
  if (writes_calls_) absl::StrAppend(&text, ",", calls);
  for (const std::string& column : user_columns_) {
    absl::StrAppend(&text, ",", UserCellText(analysis::UserText(cells, column)));
  }
  return text + "\n";
}

}  // namespace gemmlogic::tools
