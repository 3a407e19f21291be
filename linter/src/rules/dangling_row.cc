#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kDanglingRow = {
    .info =
        {
            .name = "dangling-row",
            .severity = Severity::kError,
            .what = "A table row names a solution that the file does not have.",
            .why = "The build fails, or the size is given some other file's kernel.",
            .example = "- - [4096, 4096, 1, 512]\n"
                       "  - [299, 65.0]  # of 291 solutions",
            .fix = "Point the row at a position in the solution list, counted from 0. "
                   "SolutionIndex plays no part.",
        },
    .fault = Fault::Kind::kDanglingRow,
};

}  // namespace gemmlogic::lint
