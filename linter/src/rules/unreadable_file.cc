#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kUnreadableFile = {
    .info =
        {
            .name = "unreadable-file",
            .severity = Severity::kError,
            .what = "A logic file cannot be read.",
            .why = "Nothing is known of it. The run goes on, and ends with exit status 2 whether "
                   "or not this rule is on.",
            .example = "# Equality/tuned.yaml is a link to a file that is gone",
            .fix = "Check the file's permissions and, if it is a link, its target.",
        },
};

}  // namespace gemmlogic::lint
