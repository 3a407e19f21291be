#include <vector>

#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckUnreferencedSolution(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  // Classic Tensile's range logic, and decision trees, name solutions in ways of their own.
  constexpr size_t kRangeLogicItem = 8;
  const bool other_references = logic.document.root().item(kRangeLogicItem).size() != 0;
  if (!HasRows(logic.library_type) || !logic.sections.table.is_sequence() || other_references)
    return;
  std::vector<bool> referenced(logic.solutions.size());
  for (const Node row : logic.sections.table.items()) {
    const uint64_t position = row.item(1).item(0).integer().value_or(-1);
    if (position < referenced.size()) referenced[position] = true;
  }
  for (size_t position = 0; position < referenced.size(); ++position) {
    if (referenced[position]) continue;
    reporter.Report({.at = logic.solutions[position].position(),
                     .solution = &logic.solutions[position],
                     .message = "no row names this solution"});
  }
}

}  // namespace

extern const Rule kUnreferencedSolution = {
    .info =
        {
            .name = "unreferenced-solution",
            .severity = Severity::kWarning,
            .what = "No table row names a solution.",
            .why = "Its kernel is built and shipped, but no ranked search gives it. Often a row "
                   "was meant to name it.",
            .example = "Solutions:\n"
                       "- SolutionIndex: 0\n"
                       "- SolutionIndex: 1  # in no row\n"
                       "ExactLogic:\n"
                       "- - [128, 128, 1, 128]\n"
                       "  - [0, 0.0]",
            .fix = "Add the row that it was tuned for, or remove it with `gemmlogic edit --prune`.",
        },
    .check_file = CheckUnreferencedSolution,
};

}  // namespace gemmlogic::lint
