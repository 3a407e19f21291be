#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// How often a grid dimension multiplies by the batch count.
int BatchFactors(GridKind kind) {
  switch (kind) {
    case GridKind::kStreamKWithBatch:
    case GridKind::kPersistentWithBatch:
      return 2;
    case GridKind::kStreamKNoBatch:
    case GridKind::kPersistentNoBatch:
    case GridKind::kPersistentGrid:
    case GridKind::kBatch:
      return 1;
    case GridKind::kOne:
    case GridKind::kTilesX:
    case GridKind::kTilesY:
    case GridKind::kTilesXY:
    case GridKind::kTilesXYBatch:
    case GridKind::kTilesYGsu:
    case GridKind::kTilesXYBatchGsu:
    case GridKind::kComputeUnits:
      break;
  }
  return 0;
}

void CheckStreamKGrid(const CheckedFile& file, Reporter& reporter) {
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  if (!type || !type->batched) return;
  for (const LogicSolution& solution : file.logic.solutions) {
    if (!solution.custom) continue;
    int factors = 0;
    for (const GridKind kind : solution.custom->call.grid) factors += BatchFactors(kind);
    if (factors < 2) continue;
    reporter.Report(
        {.at = KernelFieldPosition(solution, "grid"),
         .solution = &solution,
         .message = absl::StrCat("the grid of ", solution.kernel_name,
                                 " multiplies by the batch count, which it already covers")});
  }
}

}  // namespace

extern const Rule kStreamKGrid = {
    .info =
        {
            .name = "stream-k-grid",
            .severity = Severity::kError,
            .what = "A handwritten Stream-K kernel's grid counts the batch twice.",
            .why = "The Stream-K grid already covers every batch. Multiplied by the batch again it "
                   "launches far too many workgroups, and the launch fails once the work-items "
                   "pass 2^32.",
            .example = "CustomKernel:\n"
                       "  grid: [StreamKWithBatch, One, One]",
            .fix = "Use StreamKNoBatch or PersistentNoBatch, and no other batch count in the grid.",
            .waivable = true,
        },
    .check_file = CheckStreamKGrid,
};

}  // namespace gemmlogic::lint
