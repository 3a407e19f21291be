#include "gemmlogic/selector/predicates.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckRetiredStreamK(const CheckedFile& file, Reporter& reporter) {
  for (const LogicSolution& solution : file.logic.solutions) {
    if (!IsRetired(solution.spec.schedule, file.behavior)) continue;
    reporter.Report(solution, "StreamK",
                    absl::StrCat("StreamK ", static_cast<int>(solution.spec.schedule),
                                 " cannot be launched under profile ", file.behavior.Name()));
  }
}

}  // namespace

extern const Rule kRetiredStreamK = {
    .info =
        {
            .name = "retired-stream-k",
            .severity = Severity::kError,
            .what = "A solution has StreamK 1 or 2, and the profile no longer launches those.",
            .why = "Selection still offers the solution, and the call then fails. Profiles up to "
                   "7.2 launch both.",
            .example = "StreamK: 2",
            .fix = "Tune it again with StreamK 3, or pass the --profile that the logic is for.",
            .waivable = true,
            .in_rocblas = false,
        },
    .check_file = CheckRetiredStreamK,
};

}  // namespace gemmlogic::lint
