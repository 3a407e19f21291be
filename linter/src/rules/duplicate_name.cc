#include "gemmlogic/logic/hash.h"
#include "repeats.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckDuplicateName(const CheckedFile& file, Reporter& reporter) {
  const std::vector<LogicSolution>& solutions = file.logic.solutions;
  const auto name = [&](size_t position) { return StableHash(solutions[position].name); };
  for (const auto [first, again] : FindRepeats(solutions.size(), name)) {
    if (solutions[again].name.empty()) continue;
    reporter.Report(solutions[again], "SolutionNameMin",
                    absl::StrCat("solution ", first, " has the same name, at line ",
                                 solutions[first].PositionOf("SolutionNameMin").line));
  }
}

}  // namespace

extern const Rule kDuplicateName = {
    .info =
        {
            .name = "duplicate-name",
            .severity = Severity::kWarning,
            .what = "Two solutions of a file have the same SolutionNameMin.",
            .why =
                "Known-bugs lists and tuning files go by that name, and cannot tell the two apart.",
            .example = "- SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_MT64x64x32_WGM8\n"
                       "- SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_MT64x64x32_WGM8",
            .fix = "Remove the copy, or have the names generated again.",
        },
    .check_file = CheckDuplicateName,
};

}  // namespace gemmlogic::lint
