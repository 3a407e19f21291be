#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kStaleBaseline = {
    .info =
        {
            .name = "stale-baseline",
            .severity = Severity::kNote,
            .what = "A baseline entry no longer matches a finding.",
            .why = "While it stays, the same fault can come back unseen.",
            .example = "- rule: xcc-mapping  # since mended",
            .fix = "Write the baseline again with --write-baseline.",
        },
};

}  // namespace gemmlogic::lint
