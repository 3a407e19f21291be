#include <map>
#include <vector>

#include "absl/strings/match.h"
#include "rule.h"
#include "type_name.h"

namespace gemmlogic::lint {
namespace {

void CheckStaleName(const CheckedFile& file, Reporter& reporter) {
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  if (!type) return;
  std::map<absl::string_view, std::vector<Contradiction>> judged;
  for (const LogicSolution& solution : file.logic.solutions) {
    for (const Key key : {Key("KernelNameMin"), Key("SolutionNameMin")}) {
      const absl::string_view name = (*solution.written)[key].text();
      if (!absl::StartsWith(name, "Cijk_") ||
          (name == solution.kernel_name && solution.spec.handwritten))
        continue;
      const auto [known, is_new] = judged.try_emplace(name.substr(0, TileStart(name)));
      if (is_new) known->second = Contradictions(TypePart(name), *type, file.legacy());
      if (known->second.empty()) continue;
      reporter.Report(solution, key, absl::StrCat("the name ", known->second.front().message));
      break;  // The other name says the same.
    }
  }
}

}  // namespace

extern const Rule kStaleName = {
    .info =
        {
            .name = "stale-name",
            .severity = Severity::kWarning,
            .what = "A generated name spells another problem type than the file's.",
            .why = "The build makes names anew, so the stored one is not what a profile or a log "
                   "shows. Older spellings of the same type, such as `AS` for `HAS`, pass.",
            .example = "BiasDataTypeList: [0, 4]\n"
                       "# ...\n"
                       "KernelNameMin: Cijk_Alik_Bljk_HSS_BH_BiasSHB_MT16x64x16  # B is gone",
            .fix = "Have the names generated again.",
        },
    .check_file = CheckStaleName,
};

}  // namespace gemmlogic::lint
