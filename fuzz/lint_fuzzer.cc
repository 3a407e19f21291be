// Any text is linted with every rule, reported in one of the formats, and fixed. A file that loaded
// before the fixes still loads after them, with the same solutions and rows.

#include "fuzzing.h"
#include "gemmlogic/linter/linter.h"
#include "gemmlogic/linter/output.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic::fuzz {
namespace {

std::unique_ptr<lint::ReportSink> SomeOutput(size_t number) {
  const auto discard = [](absl::string_view /*text*/) {};
  switch (number % 5) {
    case 0:
      return lint::JsonOutput(discard);
    case 1:
      return lint::SarifOutput(discard);
    case 2:
      return lint::GithubOutput(discard);
    case 3:
      return lint::JunitOutput(discard);
    default:
      return lint::TextOutput(discard);
  }
}

void LintAndFix(absl::string_view text) {
  const std::string path = WriteScratch("a.yaml", text);
  lint::LintOptions options;
  options.paths = {path};
  options.select = {"all"};
  options.jobs = 1;
  const absl::StatusOr<lint::Totals> totals = Lint(options, *SomeOutput(text.size()));
  if (!totals.ok() || totals->fixable == 0) return;
  const LogicFile before = ReadLogicFile(path, text, {});
  options.fix = true;
  if (!Lint(options, *SomeOutput(0)).ok() || !before.faults.empty()) return;
  const LogicFile after = ReadLogicFile(path, *ReadFile(path), {});
  Require(after.faults.empty() && after.solutions.size() == before.solutions.size() &&
          after.rows.size() == before.rows.size());
}

}  // namespace
}  // namespace gemmlogic::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  gemmlogic::fuzz::LintAndFix(gemmlogic::fuzz::TextOf(data, size));
  return 0;
}
