#include <algorithm>

#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckSolutionIndex(const CheckedFile& file, Reporter& reporter) {
  const std::vector<LogicSolution>& solutions = file.logic.solutions;
  // Such rows may go by the indices, which are then the only record of what was meant.
  const bool dangling =
      std::ranges::count(file.logic.faults, Fault::Kind::kDanglingRow, &Fault::kind) != 0;
  for (int64_t position = 0; position < std::ssize(solutions); ++position) {
    const LogicSolution& solution = solutions[position];
    if (solution.index == position || !solution.written->node().is_mapping()) continue;
    const Node written = solution.written->own("SolutionIndex").value();
    if (!written.present() && file.dialect == Dialect::kRocblas) continue;
    const int64_t index = solution.index.value_or(-1);
    const bool repeated =
        index >= 0 && index < std::ssize(solutions) && solutions[index].index == index;
    Edit edit;
    if (solution.index && !dangling) edit = {Edit::Kind::kReplaceValue, absl::StrCat(position)};
    reporter.Report(solution, "SolutionIndex",
                    absl::StrCat("SolutionIndex is ", AsYaml(written), " at position ", position,
                                 repeated ? "; another solution has the same index" : ""),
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
                   "kernels. `--fix` waits until no row dangles.",
            .example = "- SolutionIndex: 0\n"
                       "- SolutionIndex: 0  # appended, and never renumbered",
            .fix = "Number the solutions 0, 1, 2 and so on, and check that the rows still mean "
                   "what they say.",
            .fixable = true,
        },
    .check_file = CheckSolutionIndex,
};

}  // namespace gemmlogic::lint
