// The rules that look at more than one file.

#include <string>

#include "absl/strings/str_cat.h"
#include "linter/lint_result.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

class TreeRules : public testing::Test {
 protected:
  std::string Put(const std::string& path, const LogicText& file) {
    const std::string text = file.ToString();
    dir_.Write(path, text);
    return text;
  }
  LintResult Run(const std::string& rule, const std::string& path = "") const {
    return RunLint({.paths = {dir_ / path}, .select = {rule}});
  }

  const LogicText equality_ = {.library_type = "Equality"};
  const LogicText range_ = {.library_type = "Range", .rows = {{{1, 8, 1, 8, 1, 1, 1, -1}, 0}}};
  TempDir dir_;
};

TEST_F(TreeRules, RangeAndEqualitySiblingsAreComparedAfterDefaults) {
  const std::string range = Put("Range/a.yaml", range_);
  Put("Equality/a.yaml", equality_);
  EXPECT_EQ(Run("sibling-mismatch").Places() + Run("sibling-defaults").Places(), "");

  LogicText changed = equality_;
  changed.problem_type = {{"MXBlockA", "0"}, {"UseGateResidual", "false"}};
  Put("Equality/a.yaml", changed);
  EXPECT_EQ(Run("sibling-mismatch").Places(), "");
  const Hit spelling = Run("sibling-defaults").hits.at(0);
  EXPECT_EQ(spelling.line, LineOf(range, "Activation"));
  EXPECT_TRUE(Contains(spelling.message, "MXBlockA, UseGateResidual"));

  changed.problem_type["UseBeta"] = "false";
  Put("Equality/a.yaml", changed);
  EXPECT_EQ(Run("sibling-mismatch").Places(),
            absl::StrCat("a.yaml:", LineOf(range, "UseBeta"), " sibling-mismatch\n"));
  EXPECT_EQ(Run("sibling-defaults").Places(), "");
}

TEST_F(TreeRules, FilesThatMergeListTheSameDevices) {
  Put("a.yaml", {.device_names = "[Device 0049]"});
  Put("b.yaml", {.device_names = "[Device 0049, Device 0050]"});
  Put("c.yaml", {.device_names = "[Device 0050, Device 0049]"});
  Put("other_part.yaml", {.cu_count = 80});
  EXPECT_EQ(Run("sibling-mismatch").Places(), "a.yaml:4 sibling-mismatch\n");
}

TEST_F(TreeRules, NamesakesListTheSameDevicesWithinAVariant) {
  Put("gfx950/Equality/a.yaml", {.architecture = "gfx950", .device_names = "[Device 75a0]"});
  Put("gfx950_id75a3/Equality/a.yaml", {.architecture = "gfx950", .device_names = "[Device 75a3]"});
  EXPECT_EQ(Run("sibling-mismatch").Places(), "");
  Put("gfx950/GridBased/a.yaml", {.architecture = "gfx950", .device_names = "[Device 75a2]"});
  EXPECT_EQ(Run("sibling-mismatch").Places(), "a.yaml:4 sibling-mismatch\n");
}

TEST_F(TreeRules, AFallbackHasToServeTheDeviceAndTheType) {
  LogicText tuned = equality_;
  tuned.cu_count = 80;
  tuned.problem_type = {{"UseBias", "1"}};
  const std::string text = Put("Equality/a.yaml", tuned);
  Put("GridBased/no_bias.yaml", {});
  Put("GridBased/other_part.yaml", {.cu_count = 20, .problem_type = tuned.problem_type});
  EXPECT_EQ(Run("no-fallback").Places(),
            absl::StrCat("a.yaml:", LineOf(text, "- Equality"), " no-fallback\n"));
  // Runs that cannot see the other folders say nothing.
  EXPECT_EQ(
      Run("no-fallback", "Equality").Places() + Run("no-fallback", "Equality/a.yaml").Places(), "");

  Put("GridBased/more.yaml", {.problem_type = {{"UseBias", "1"}, {"UseScaleAlphaVec", "1"}}});
  EXPECT_EQ(Run("no-fallback").Places(), "");
}

TEST_F(TreeRules, ASizeConflictsOnlyWithinOneTable) {
  Put("a.yaml", equality_);
  Put("same_solution.yaml", equality_);
  Put("other_table.yaml", {.solutions = {Tile(64, 64)}});
  EXPECT_EQ(Run("size-conflict").Places(), "");
  const std::string text = Put("b.yaml", {.library_type = "Equality", .solutions = {Tile(64, 64)}});
  EXPECT_EQ(Run("size-conflict").Places(),
            absl::StrCat("b.yaml:", LineOf(text, "[128, 128, 1"), " size-conflict\n"));
}

TEST_F(TreeRules, UidsAreUniqueEvenInExperimentalFolders) {
  const auto with = [](const char* uid) {
    return LogicText{.solutions = {Tile(64, 64, 32, {{"SolutionUID", uid}})}};
  };
  Put("A.yaml", with("0uAb"));
  Put("B.yaml", with("0uaB"));
  EXPECT_EQ(Run("solution-uid").Places(), "");
  const std::string text = Put("Experimental/c.yaml", with("0UAb"));
  EXPECT_EQ(Run("solution-uid").Places(),
            absl::StrCat("c.yaml:", LineOf(text, "UID"), " solution-uid\n"));
}

TEST_F(TreeRules, StrayFiles) {
  Put("Equality/a.yaml", equality_);
  for (const char* name : {"Equality/README.md", "CMakeLists.txt", "notes.txt", ".gitignore"})
    dir_.Write(name, "text");
  EXPECT_EQ(Run("stray-file").Places(), "");

  Put("Equality/b", equality_);
  Put("Equality/a.yaml.orig", equality_);
  dir_.Write("Equality/.a.yaml.swp", "b0VIM");
  const LintResult result = Run("stray-file");
  EXPECT_EQ(result.Places(),
            ".a.yaml.swp:1 stray-file\na.yaml.orig:1 stray-file\nb:1 stray-file\n");
  EXPECT_EQ(result.errors(), 1U);
}

TEST(Examples, HaveNoErrorOrWarning) {
  const LintResult result = RunLint({.paths = {SourcePath("examples/logic")}});
  EXPECT_GT(result.totals.solutions, 0U);
  EXPECT_EQ(result.errors() + result.totals.Count(lint::Severity::kWarning), 0U) << result.Places();
}

}  // namespace
}  // namespace gemmlogic::test
