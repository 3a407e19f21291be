#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kStaleKnownBug = {
    .info =
        {
            .name = "stale-known-bug",
            .severity = Severity::kWarning,
            .what = "A solution on the known-bugs list now passes.",
            .why = "While the entry stays, a new fault in that solution is let through. With "
                   "`--strict-known-bugs` this is an error.",
            .example =
                "skips:\n"
                "- {path: gfx942/Equality/a.yaml, solution_name: Cijk_Ailk_Bljk_HHS_BH_MT32x32x32}",
            .fix = "Remove the entry.",
        },
};

}  // namespace gemmlogic::lint
