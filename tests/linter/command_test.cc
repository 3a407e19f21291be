// `gemmlogic lint` and `gemmlogic rules`, as users run them.

#include <unistd.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/yaml.h"
#include "linter/lint_result.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

// JSON is YAML.
Document Parse(absl::string_view json) {
  ParsedYaml parsed = ParseYaml(json);
  EXPECT_FALSE(parsed.fault) << json;
  return std::move(parsed.document);
}

class LintCommand : public testing::Test {
 protected:
  // In the scratch folder, after the shell commands in `setup`.
  ProcessResult Lint(std::vector<std::string> arguments, const std::string& setup = "") const {
    arguments.insert(arguments.begin(), {"sh", "-c", "cd \"$0\" && " + setup + "exec \"$@\"",
                                         dir_.path(), ProgramPath(), "lint"});
    return Must(RunProcess(arguments));
  }

  const std::string clean_ = LogicText().ToString();
  const std::string dangling_ =
      Replaced(clean_, "[0, 0.0]", "[0, 0.0]\n  - - [1, 1, 1, 1]\n    - [7, 0.0]");
  const uint32_t row_ = LineOf(dangling_, "[7,");
  TempDir dir_;
};

TEST_F(LintCommand, TextQuotesTheLineAndCollapsesRepeats) {
  const Settings stale = {{"ISA", "[9, 4, 1]"}};
  const std::string text = LogicText{
      .solutions = {Tile(32, 32, 32, stale), Tile(64, 64, 32, stale)},
      .rows = {
          {{1, 1, 1, 1}, 0},
          {{2, 2, 1, 2}, 1}}}.ToString();
  dir_.Write("a.yaml", text);
  const ProcessResult result = Lint({"a.yaml"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(
      result.out,
      R"(a.yaml:19:10: warning: ISA is [9, 4, 1], but gfx942 is [9, 4, 2] [isa-arch] (2 times; also at line 45)
  19 |     ISA: [9, 4, 1]
     |          ^
  hint: Check that the solution belongs on this target, and write its ISA.

rule                        errors  warnings     notes
isa-arch                         0         2         0

Checked 1 file (2 solutions): 0 errors, 2 warnings, 0 notes. --fix can mend 2.
)");
}

TEST_F(LintCommand, EveryFormatKeepsAnOddPathAsText) {
  const std::string name = "a,b:%<\"&\n::c.yaml";
  dir_.Write(name, dangling_);
  const auto output = [&](const char* format) {
    const ProcessResult result = Lint({".", "--format", format});
    EXPECT_EQ(result.exit_status, 1);
    return result.out;
  };
  const Document json = Parse(output("json"));
  EXPECT_EQ(json.root()["file"].text(), "./" + name);
  EXPECT_EQ(json.root()["line"].integer(), row_);
  EXPECT_EQ(json.root()["column"].integer(), 8);
  EXPECT_EQ(json.root()["severity"].text(), "error");

  const Document sarif = Parse(output("sarif"));
  const Node run = sarif.root()["runs"].item(0);
  const Node result = run["results"].item(0);
  const Node place = result["locations"].item(0)["physicalLocation"];
  EXPECT_EQ(run["tool"]["driver"]["rules"].item(*result["ruleIndex"].integer())["id"].text(),
            "dangling-row");
  EXPECT_EQ(place["artifactLocation"]["uri"].text(), "a%2Cb%3A%25%3C%22%26%0A%3A%3Ac.yaml");
  EXPECT_EQ(place["region"]["startLine"].integer(), row_);

  EXPECT_TRUE(Contains(output("github"),
                       absl::StrCat("::error file=a%2Cb%3A%25<\"&%0A%3A%3Ac.yaml,line=", row_,
                                    ",col=8,title=dangling-row::")));
  EXPECT_TRUE(Contains(output("junit"),
                       R"(name="./a,b:%&lt;&quot;&amp;?::c.yaml" tests="1" failures="1")"));
}

TEST_F(LintCommand, ACleanRunStillWritesWholeDocuments) {
  dir_.Write("a.yaml", clean_);
  EXPECT_EQ(Lint({".", "--format", "json"}).out, "");
  EXPECT_TRUE(
      Parse(Lint({".", "--format", "sarif"}).out).root()["runs"].item(0)["results"].is_sequence());
  EXPECT_TRUE(Contains(Lint({".", "--format", "junit"}).out,
                       "name=\"lint\"/>\n  </testsuite>\n</testsuites>\n"));
}

TEST_F(LintCommand, OutputDoesNotDependOnThreads) {
  for (int i = 0; i < 40; ++i) {
    const int count = i % 7 == 0 ? 100 : 2;
    dir_.Write(absl::StrCat(i, ".yaml"),
               LogicText{.solutions = std::vector(count, Tile(32 * (i % 4 + 1), 32))}.ToString());
  }
  const std::string serial = Lint({".", "--format", "json", "-j", "1"}).out;
  EXPECT_TRUE(Contains(serial, "size-conflict"));
  EXPECT_EQ(Lint({".", "--format", "json", "-j", "5"}).out, serial);
}

TEST_F(LintCommand, MalformedFilesAreFindingsAndUnreadableOnesAreNot) {
  dir_.Write("binary.yaml", std::string("\x7f"
                                        "ELF\0\xff\x1b[2J",
                                        10));
  dir_.Write("cut.yaml", clean_.substr(0, clean_.size() / 2));
  dir_.Write("empty.yaml", "");
  ProcessResult result = Lint({"."});
  EXPECT_EQ(result.exit_status, 1);
  for (const char* name : {"binary.yaml:1:", "cut.yaml:", "empty.yaml:1:1: error"})
    EXPECT_TRUE(Contains(result.out, name));
  EXPECT_FALSE(Contains(result.out, "\x1b"));

  ASSERT_EQ(symlink("a_loop.yaml", (dir_ / "a_loop.yaml").c_str()), 0);
  result = Lint({"."});
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.out, "a_loop.yaml:1:1: error"));
  EXPECT_TRUE(Contains(result.out, "[unreadable-file]"));
  EXPECT_TRUE(Contains(result.out, "Checked 4 files"));
}

TEST_F(LintCommand, AFixThatCannotBeWrittenLeavesTheFileWhole) {
  const std::string text = Replaced(clean_, "SolutionIndex: 0", "SolutionIndex: 4");
  const std::string path = dir_.Write("a.yaml", text);
  // Writes fail after one block, as on a full disk.
  const ProcessResult result = Lint({"a.yaml", "--fix"}, "trap '' XFSZ && ulimit -f 1 && ");
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, "a.yaml"));
  EXPECT_EQ(Must(ReadFile(path)), text);
  // Without the trap, the process is killed in the middle of the write.
  EXPECT_NE(Lint({"a.yaml", "--fix"}, "ulimit -c 0 && ulimit -f 1 && ").exit_status, 0);
  EXPECT_EQ(Must(ReadFile(path)), text);
}

// Users keep such files, so a subject has to be the same in every process and every release.
TEST_F(LintCommand, ABaselineHasTheSameBytesForEver) {
  const Settings invalid = {{"Valid", "false"}};
  dir_.Write("logic/a.yaml", LogicText{.solutions = {Tile(64, 64, 32, invalid)},
                                       .rows = {{{1, 1, 1, 1}, 0, ".inf"}}}
                                 .ToString());
  EXPECT_EQ(Lint({"logic", "--write-baseline", "accepted.yaml"}).exit_status, 0);
  EXPECT_TRUE(Contains(Must(ReadFile(dir_ / "accepted.yaml")), R"(
version: 2
root: "logic"
files:
- path: "a.yaml"
  target: "gfx942"
  findings:
  - rule: invalid-solution
    severity: error
    topic: "Valid"
    subjects:
    - s59e2ffdc-bb241055
  - rule: row-speed
    severity: warning
    topic: ""
    subjects:
    - s95b28c60-11b10dd1
)"));
  EXPECT_EQ(Lint({"logic", "--baseline", "accepted.yaml"}).exit_status, 0);
}

TEST_F(LintCommand, UpstreamsFlags) {
  dir_.Write("a.yaml", dangling_);
  dir_.Write("b.yaml",
             LogicText{.architecture = "gfx950", .device_names = "[Device 75a0]"}.ToString());
  EXPECT_EQ(
      Lint({".", "--check-all", "-v", "2", "--architecture", "gfx950:xnack+;gfx1151"}).exit_status,
      0);
  EXPECT_EQ(Lint({".", "--check-all", "--architecture", "gfx950;gfx942[cu=80]"}).exit_status, 1);

  const Settings invalid = {{"Valid", "false"}};
  dir_.Write("a.yaml", LogicText{.solutions = {Tile(64, 64, 32, invalid)}}.ToString());
  EXPECT_EQ(Lint({".", "--check-only-custom-kernels"}).exit_status, 0);
  dir_.Write(
      "a.yaml",
      LogicText{.solutions = {Tile(64, 64, 32, {{"Valid", "false"}, {"CustomKernelName", "mine"}})}}
          .ToString());
  EXPECT_EQ(Lint({".", "--check-only-custom-kernels"}).exit_status, 1);
}

TEST_F(LintCommand, TheConfigurationSetsRulesSeveritiesAndPaths) {
  dir_.Write("logic/old/a.yaml", dangling_);
  const auto status = [&](const std::string& config,
                          const std::vector<std::string>& arguments = {}) {
    dir_.Write(".gemmlogic.yaml", "paths: logic\n" + config);
    return Lint(arguments).exit_status;
  };
  EXPECT_EQ(status(""), 1);
  EXPECT_EQ(status("ignore: [dangling-row]"), 0);
  EXPECT_EQ(status("ignore: [dangling-row]", {"--select", "dangling-row"}), 1);
  EXPECT_EQ(status("severity: {dangling-row: warning}"), 0);
  EXPECT_EQ(status("severity: {dangling-row: off}\nselect: [default, list-layout]"), 1);
  EXPECT_EQ(status("per-file-ignores: {'logic/**/a.yaml': [dangling-row]}"), 0);
  dir_.Write("logic/b.yaml", clean_);
  EXPECT_EQ(status("exclude: [old]"), 0);
  EXPECT_EQ(status("exclude: [older]"), 1);
  // It is found from the path, wherever the command runs.
  status("ignore: dangling-row");
  EXPECT_EQ(RunGemmlogic({"lint", dir_ / "logic/old"}).exit_status, 0);
}

TEST_F(LintCommand, WrongUsageNamesTheCause) {
  dir_.Write("logic/a.yaml", clean_);
  dir_.Write("none/README.md", "");
  dir_.Write("key", "version: 1\nignores: []\n");
  dir_.Write("rule", "severity:\n  dangling-rows: note\n");
  dir_.Write("later", "version: 3\n");
  dir_.Write("bugs", "skips:\n- path: a.yaml\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{}, "give a logic file or folder"},
      {{"missing"}, "missing: No such file"},
      {{"none"}, "no logic file"},
      {{"logic", "--select", "xcc-maping"}, "did you mean xcc-mapping?"},
      {{"logic", "--dialect", "cublas"}, "rocblas"},
      {{"logic", "--architecture", "gfx924"}, "gfx942"},
      {{"logic", "--architecture", "gfx950"}, "no logic file (*.yaml) for gfx950"},
      {{"logic", "--config", "key"}, "key:2:1: unknown key ignores"},
      {{"logic", "--config", "rule"}, "rule:2:3: unknown rule"},
      {{"logic", "--baseline", "later"}, "later:1:10: this release reads version 1"},
      {{"logic", "--baseline", "bugs"}, "no baseline"},
      {{"logic", "--known-bugs", "bugs"}, "bugs:2:3: solution_name"},
  };
  for (const auto& [arguments, message] : cases) {
    const ProcessResult result = Lint(arguments);
    EXPECT_EQ(result.exit_status, 2) << message;
    EXPECT_TRUE(Contains(result.err, message));
  }
}

TEST(RulesCommand, ListsAndExplains) {
  const std::string list = RunGemmlogic({"rules"}).out;
  for (const lint::RuleInfo* rule : lint::Rules()) EXPECT_TRUE(Contains(list, rule->what));
  EXPECT_TRUE(Contains(RunGemmlogic({"rules", "xcc-mapping"}).out, "WorkGroupMappingXCC: 304"));
  EXPECT_EQ(RunGemmlogic({"rules", "no-such-rule"}).exit_status, 2);
}

TEST(RulesCommand, TheManualIsCurrent) {
  EXPECT_TRUE(RunGemmlogic({"rules", "--format", "markdown"}).out ==
              Must(ReadFile(SourcePath("docs/rules.md"))))
      << "run: build/gemmlogic rules --format markdown > docs/rules.md";
}

}  // namespace
}  // namespace gemmlogic::test
