#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kParameterValue = {
    .info =
        {
            .name = "parameter-value",
            .severity = Severity::kError,
            .what = "A parameter has a value that no kernel can have.",
            .why = "The build rejects it, or the run time divides by it.",
            .example = "MacroTile0: 0",
            .fix = "Restore the value that the kernel was tuned with.",
        },
    .fault = Fault::Kind::kValue,
};

}  // namespace gemmlogic::lint
