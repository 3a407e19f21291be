#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckInvalidSolution(const CheckedFile& file, Reporter& reporter) {
  for (const LogicSolution& solution : file.logic.solutions) {
    const Node valid = solution["Valid"];
    if (valid.present() && !IsOn(valid))
      reporter.Report(solution, "Valid", "the solution is marked as not valid");
  }
}

}  // namespace

extern const Rule kInvalidSolution = {
    .info =
        {
            .name = "invalid-solution",
            .severity = Severity::kError,
            .what = "A solution is marked `Valid: false`.",
            .why = "The generator had rejected it, and upstream's check fails on it.",
            .example = "Valid: false",
            .fix = "Remove the solution and its rows, or tune it again.",
            .waivable = true,
            .in_rocblas = false,
        },
    .check_file = CheckInvalidSolution,
};

}  // namespace gemmlogic::lint
