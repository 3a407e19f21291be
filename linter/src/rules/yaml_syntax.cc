#include "rule.h"

namespace gemmlogic::lint {

extern const Rule kYamlSyntax = {
    .info =
        {
            .name = "yaml-syntax",
            .severity = Severity::kError,
            .what = "The file is not YAML that upstream's build can read.",
            .why = "The build stops at it. This takes in merge conflict markers, binary files and "
                   "input past a size limit, and then nothing else of the file is checked. It also "
                   "takes in what the build's parser, libyaml, refuses although `select` reads it: "
                   "a tab on a blank line, before a comment or after a dash, bytes that are not "
                   "UTF-8, control characters and a stray last line. No option turns this rule "
                   "off, but `exclude` passes over a file.",
            .example = "- gfx942\n"
                       "<<<<<<< HEAD\n"
                       "- [Device 74a1]",
            .fix = "Mend the YAML at this place, or finish the merge.",
        },
    .fault = Fault::Kind::kSyntax,
};

}  // namespace gemmlogic::lint
