#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckHeaderLines(const CheckedFile& file, Reporter& reporter) {
  // The last of the lines that are read as such.
  constexpr uint32_t kDevicesLine = 4;
  const Node root = file.logic.document.root();
  for (uint32_t line = 1; line <= kDevicesLine && root.item(line - 1).present(); ++line) {
    const Node item = root.item(line - 1);
    const bool inline_list =
        line != kDevicesLine || item.item(0).position().column == item.position().column + 1;
    if (item.position().line == line && inline_list) continue;
    return reporter.Report(
        {.at = item.position(),
         .message = absl::StrCat("item ", line, " of the header must stand on line ", line,
                                 line == kDevicesLine ? ", as [Device ...]" : "")});
  }
}

}  // namespace

extern const Rule kHeaderLines = {
    .info =
        {
            .name = "header-lines",
            .severity = Severity::kError,
            .what = "A list file's first four lines are not its first four items.",
            .why = "Some of upstream's scripts read them as lines, without a YAML parser, so a "
                   "comment or a `---` above them hides the architecture.",
            .example = "# tuned in March\n"
                       "- {MinimumRequiredVersion: 5.0.0}",
            .fix = "Move comments below the device list, and keep each of the four items on its "
                   "own line.",
            .optional = true,
            .in_rocblas = false,
        },
    .check_file = CheckHeaderLines,
};

}  // namespace gemmlogic::lint
