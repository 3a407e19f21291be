#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckMissingUid(const CheckedFile& file, Reporter& reporter) {
  for (const LogicSolution& solution : file.logic.solutions) {
    if (solution.written->own("SolutionUID").present()) continue;
    reporter.Report({.at = solution.position(),
                     .solution = &solution,
                     .message = "the solution has no SolutionUID"});
  }
}

}  // namespace

extern const Rule kMissingUid = {
    .info =
        {
            .name = "missing-uid",
            .severity = Severity::kError,
            .what = "A solution has no SolutionUID.",
            .why =
                "Upstream wants none to be lost, and can be set to require them. With `--since`, "
                "this reports the solutions that have lost theirs, and new ones without.",
            .example = "- SolutionIndex: 0\n"
                       "  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_MT64x64x32",
            .fix = "Restore its UID, or assign a new one.",
            .optional = true,
            .in_rocblas = false,
        },
    .check_file = CheckMissingUid,
};

}  // namespace gemmlogic::lint
