#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kHeaderShape = {
    .info =
        {
            .name = "header-shape",
            .severity = Severity::kError,
            .what = "A top-level item is missing, misplaced or of the wrong shape.",
            .why = "Upstream reads the list layout by position, so one item too many or too few "
                   "breaks the build. A file without a list of solutions is reported whichever "
                   "rules are selected.",
            .example = "- DeviceEfficiency\n"
                       "- null  # pushes the library type down\n"
                       "- GridBased",
            .fix = "Compare the top level with a file that builds. For rocBLAS logic, pass "
                   "--dialect rocblas.",
        },
    .fault = Fault::Kind::kHeader,
};

}  // namespace gemmlogic::lint
