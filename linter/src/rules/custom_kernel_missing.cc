#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kCustomKernelMissing = {
    .info =
        {
            .name = "custom-kernel-missing",
            .severity = Severity::kError,
            .what = "A handwritten kernel has no readable source.",
            .why = "The build needs NAME.s, with its `custom.config`. This is checked only with "
                   "`--kernels`.",
            .example = "CustomKernelName: Custom_MT128x16x128_gfx942  # the file was renamed",
            .fix = "Use the name of a .s file in the kernels' folder, or add that file.",
        },
    .fault = Fault::Kind::kKernelMissing,
};

}  // namespace gemmlogic::lint
