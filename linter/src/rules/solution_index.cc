#include "rules/solution_index.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "gemmlogic/internal/row_numbers.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

constexpr absl::string_view kIndexGap = "; the indices have a gap";

void CheckSolutionIndex(const CheckedFile& file, Reporter& reporter) {
  const std::vector<LogicSolution>& solutions = file.logic.solutions;
  // Such rows may go by the indices, which are then the only record of what was meant.
  const bool dangling =
      std::ranges::count(file.logic.faults, Fault::Kind::kDanglingRow, &Fault::kind) != 0;
  const bool doubtful = editor::FindDoubtfulRow(file.logic).has_value();
  bool is_first = true;
  for (int64_t position = 0; position < std::ssize(solutions); ++position) {
    const LogicSolution& solution = solutions[position];
    if (solution.index == position || !solution.written->node().is_mapping()) continue;
    const Node written = solution.written->own("SolutionIndex").value();
    if (!written.present() && file.dialect == Dialect::kRocblas) continue;
    const int64_t index = solution.index.value_or(-1);
    const bool repeated =
        index >= 0 && index < std::ssize(solutions) && solutions[index].index == index;
    const bool gap = !repeated && index > position;
    Edit edit;
    if (solution.index && !dangling && !doubtful)
      edit = {Edit::Kind::kReplaceValue, absl::StrCat(position)};
    reporter.Report(
        solution, "SolutionIndex",
        absl::StrCat("SolutionIndex is ", AsYaml(written), " at position ", position,
                     repeated ? "; another solution has the same index" : "", gap ? kIndexGap : "",
                     doubtful && std::exchange(is_first, false)
                         ? absl::StrCat("; ", editor::kRowsByHint)
                         : ""),
        Severity::kWarning, edit);
  }
}

}  // namespace

extern const Rule kSolutionIndex = {
    .info =
        {
            .name = "solution-index",
            .severity = Severity::kWarning,
            .what = "A SolutionIndex is not the solution's position in the list.",
            .why = "Rows name positions, and the build renumbers without a word. Upstream's merge "
                   "tool goes by SolutionIndex, so the next merge would move rows to other "
                   "kernels. A gap is also the only sign that a solution was deleted and the later "
                   "rows were not renumbered, so with `--since` a new gap is an error. Where a row "
                   "dangles, `--fix` leaves the indices. Where rows name other solutions by index "
                   "than by position, it leaves the whole file and reports an error.",
            .example = "- SolutionIndex: 0\n"
                       "- SolutionIndex: 0  # appended, and never renumbered",
            .fix = "Run `gemmlogic edit --rows-by index` if the rows go by SolutionIndex, or "
                   "`--rows-by position` if they are right as they are.",
            .fixable = true,
        },
    .check_file = CheckSolutionIndex,
};

bool DoubtsRows(const Finding& finding) {
  return finding.rule == &kSolutionIndex.info &&
         absl::EndsWith(finding.message, editor::kRowsByHint);
}

void RaiseIndexFindings(const LintOptions& options, std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    if (finding.rule != &kSolutionIndex.info || finding.severity != Severity::kWarning) continue;
    if ((options.fix && DoubtsRows(finding)) ||
        (!options.since.empty() && absl::StrContains(finding.message, kIndexGap))) {
      finding.severity = Severity::kError;
    }
  }
}

}  // namespace gemmlogic::lint
