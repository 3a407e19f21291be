#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kYamlSyntax = {
    .info =
        {
            .name = "yaml-syntax",
            .severity = Severity::kError,
            .what = "The file is not YAML.",
            .why = "Upstream's build stops at it. This takes in merge conflict markers, binary "
                   "files and input past a size limit. Nothing else of the file is checked.",
            .example = "- gfx942\n"
                       "<<<<<<< HEAD\n"
                       "- [Device 74a1]",
            .fix = "Mend the YAML at this place, or finish the merge.",
        },
    .fault = Fault::Kind::kSyntax,
};

}  // namespace gemmlogic::lint
