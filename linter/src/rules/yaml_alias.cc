#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckYamlAlias(const CheckedFile& file, Reporter& reporter) {
  for (const Position alias : file.logic.document.aliases()) {
    reporter.Report({.at = alias, .message = "upstream's build cannot read an alias"});
  }
}

}  // namespace

extern const Rule kYamlAlias = {
    .info =
        {
            .name = "yaml-alias",
            .severity = Severity::kError,
            .what = "The file has a YAML alias.",
            .why =
                "The loader of upstream's build cannot read one, although that of its check can.",
            .example = "ProblemType: *id001",
            .fix = "Write the value out in full.",
            .in_rocblas = false,
        },
    .check_file = CheckYamlAlias,
};

}  // namespace gemmlogic::lint
