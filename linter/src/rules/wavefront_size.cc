#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckWavefrontSize(const CheckedFile& file, Reporter& reporter) {
  const Target* target = file.logic.header.target;
  if (target == nullptr) return;
  for (const LogicSolution& solution : file.logic.solutions) {
    const int size = solution.spec.wavefront_size;
    if (size == target->wavefront_size || !solution.written->node().is_mapping()) continue;
    reporter.Report(solution, "WavefrontSize",
                    absl::StrCat("WavefrontSize is ", size, ", but ", target->name,
                                 " has waves of ", target->wavefront_size),
                    size == kWave64 && target->has(Target::kRunsWave64) ? Severity::kWarning
                                                                        : Severity::kError);
  }
}

}  // namespace

extern const Rule kWavefrontSize = {
    .info =
        {
            .name = "wavefront-size",
            .severity = Severity::kError,
            .what = "WavefrontSize is not the target's.",
            .why = "GCN and CDNA run only waves of 64, and gfx1250 only waves of 32. RDNA can run "
                   "64, but its kernels are made for 32, so there it is a warning.",
            .example = "ArchitectureName: gfx1100\n"
                       "# ...\n"
                       "WavefrontSize: 64",
            .fix = "Use the target's size, or -1 for it, and tune again.",
            .waivable = true,
        },
    .check_file = CheckWavefrontSize,
};

}  // namespace gemmlogic::lint
