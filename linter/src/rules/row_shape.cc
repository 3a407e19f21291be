#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kRowShape = {
    .info =
        {
            .name = "row-shape",
            .severity = Severity::kError,
            .what = "A table row is not a size followed by a solution and a speed.",
            .why = "The table cannot be loaded.",
            .example = "- - [128, 128, 1]  # no K\n"
                       "  - [0, 0.0]",
            .fix = "Write the row as [[M, N, batch, K], [solution, speed]].",
        },
    .fault = Fault::Kind::kRowShape,
};

}  // namespace gemmlogic::lint
