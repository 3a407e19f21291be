// Tests each rule on the logic files in fixtures/RULE/, whose comments say what is wrong with them
// or why they are fine. Beside them, expected.txt is a transcript: each line that starts with "$ "
// is a shell command, and below it stands all that it prints. The commands run in order, in a
// scratch copy of the folder, so they can also make what git should not hold, such as a dead link.
//
// For a new rule, write the logic files, and an expected.txt that holds only its commands:
//
//   $ gemmlogic lint . --select RULE
//
// Then have the output filled in, and read it before you commit it:
//
//   GEMMLOGIC_REWRITE_SNAPSHOTS=1 build/tests/linter/linter_test --gtest_filter='*RuleFixtures*'

#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/source_tree.h"
#include "linter/lint_result.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

constexpr absl::string_view kPrompt = "$ ";

std::string FixtureFolder(absl::string_view rule) {
  return SourcePath(absl::StrCat("tests/linter/fixtures/", rule));
}

// Returns what `command` prints in `folder`, and then its exit status unless that is 0.
std::string OutputOf(absl::string_view command, const std::string& folder) {
  const std::string script =
      absl::StrCat(R"(gemmlogic() { "$0" "$@"; }; cd "$1" || exit; )", command);
  const ProcessResult result = Must(RunProcess({"sh", "-c", script, ProgramPath(), folder}));
  std::string output = result.out + result.err;
  if (result.exit_status != 0) absl::StrAppend(&output, "[exit status ", result.exit_status, "]\n");
  return output;
}

// Returns the transcript that the commands in `snapshot` give now.
std::string Rerun(absl::string_view snapshot, const std::string& folder) {
  const TempDir copy;
  const auto tree = Must(OpenFolder(folder));
  for (const SourceFile& file : tree->files()) copy.Write(file.path, Must(tree->Read(file)));

  std::string transcript;
  for (absl::string_view line : absl::StrSplit(snapshot, '\n')) {
    if (!absl::ConsumePrefix(&line, kPrompt)) continue;
    absl::StrAppend(&transcript, transcript.empty() ? "" : "\n", kPrompt, line, "\n",
                    OutputOf(line, copy.path()));
  }
  return transcript;
}

std::vector<std::string> RuleNames() {
  std::vector<std::string> names;
  for (const lint::RuleInfo* rule : lint::Rules()) names.emplace_back(rule->name);
  return names;
}

class RuleFixtures : public testing::TestWithParam<std::string> {};

TEST_P(RuleFixtures, MatchTheirSnapshot) {
  const std::string& rule = GetParam();
  const std::string path = FixtureFolder(rule) + "/expected.txt";
  const absl::StatusOr<std::string> snapshot = ReadFile(path);
  ASSERT_TRUE(snapshot.ok()) << rule << " has no fixture: " << snapshot.status().message();

  const std::string transcript = Rerun(*snapshot, FixtureFolder(rule));
  EXPECT_TRUE(Contains(transcript, absl::StrCat(" [", rule, "]"))) << "the rule does not fire";
  EXPECT_FALSE(absl::StrContains(transcript, "--all shows them"))
      << "the text leaves findings out; add --all";
  if (std::getenv("GEMMLOGIC_REWRITE_SNAPSHOTS") != nullptr) {
    Must(WriteFileAtomically(path, transcript));
  } else {
    EXPECT_EQ(transcript, *snapshot) << "GEMMLOGIC_REWRITE_SNAPSHOTS=1 rewrites " << path;
  }
}

// Rules pass over what the reader could not read, so a slip in a fixture would look like silence.
TEST_P(RuleFixtures, HaveNoOtherFaultThatStopsTheReader) {
  const LintResult result = RunLint({.paths = {FixtureFolder(GetParam())},
                                     .select = {"dangling-row", "header-shape", "parameter-value",
                                                "row-shape", "unknown-target", "yaml-syntax"},
                                     .ignore = {GetParam()}});
  // A file that cannot be parsed is reported whichever rules are selected.
  EXPECT_EQ(result.hits.size(), result.Of(GetParam()).size()) << result.Places();
}

INSTANTIATE_TEST_SUITE_P(EveryRule, RuleFixtures, testing::ValuesIn(RuleNames()),
                         [](const testing::TestParamInfo<std::string>& rule) {
                           return absl::StrReplaceAll(rule.param, {{"-", "_"}});
                         });

}  // namespace
}  // namespace gemmlogic::test
