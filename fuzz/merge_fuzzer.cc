// Takes any text as two logic files and a KEY=VALUE, with form feeds between the three. The files
// are merged, merged three ways and edited. Each of these may be refused, but must not crash.

#include <vector>

#include "absl/strings/str_split.h"
#include "fuzzing.h"
#include "gemmlogic/editor/editor.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace editor = gemmlogic::editor;
  namespace fuzz = gemmlogic::fuzz;
  const std::vector<std::string> parts = absl::StrSplit(fuzz::TextOf(data, size), '\f');
  if (parts.size() != 3) return 0;
  const std::string first = fuzz::WriteScratch("first.yaml", parts[0]);
  const std::string second = fuzz::WriteScratch("second.yaml", parts[1]);
  const editor::CommonOptions common = {.dry_run = true, .jobs = 1};
  const auto print = [](const absl::StatusOr<editor::Report>& report) {
    fuzz::Require(!report.ok() || !ReportJson(*report).empty());
  };
  print(editor::Merge({common, first, {second}, "", static_cast<editor::Keep>(size % 3)}));
  // With an empty ancestor, both sides have changed everything.
  const std::string ancestor =
      fuzz::WriteScratch("ancestor.yaml", size % 2 == 0 ? "" : parts[0] + "#");
  print(editor::MergeThreeWay({common, ancestor, first, second}));
  const std::pair<std::string, std::string> setting =
      absl::StrSplit(parts[2], absl::MaxSplits('=', 1));
  print(editor::Edit({.common = common,
                      .paths = {first},
                      .rows_by = static_cast<editor::RowsBy>(size / 3 % 3),
                      .set = {{setting.first, setting.second}},
                      .dedupe = size % 5 == 0}));
  return 0;
}
