#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckListLayout(const CheckedFile& file, Reporter& reporter) {
  if (file.logic.mapping_layout()) return;
  reporter.Report({.at = file.logic.document.root().position(),
                   .message = "the file is a list, not a mapping"});
}

}  // namespace

extern const Rule kListLayout = {
    .info =
        {
            .name = "list-layout",
            .severity = Severity::kError,
            .what = "The file is in the list layout.",
            .why = "Upstream is moving to the mapping layout. With `--since`, this reports the "
                   "list files that a change adds or converts back.",
            .example = "- {MinimumRequiredVersion: 5.0.0}\n"
                       "- gfx950",
            .fix = "Convert the file with `gemmlogic edit --layout mapping`.",
            .optional = true,
            .in_rocblas = false,
        },
    .check_file = CheckListLayout,
};

}  // namespace gemmlogic::lint
