#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kUnknownTarget = {
    .info =
        {
            .name = "unknown-target",
            .severity = Severity::kError,
            .what = "The architecture is no known GPU target.",
            .why = "No device would ever be given this logic, and the checks that depend on the "
                   "target cannot run.",
            .example = "ArchitectureName: gfx924",
            .fix = "Use one of the targets that `gemmlogic devices` lists, or describe a new one "
                   "under `targets` in .gemmlogic.yaml.",
        },
    .fault = Fault::Kind::kUnknownTarget,
};

}  // namespace gemmlogic::lint
