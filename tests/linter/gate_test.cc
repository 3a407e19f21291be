// Which findings a baseline, the known bugs and --since let through.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/linter/output.h"
#include "gemmlogic/logic/file_io.h"
#include "linter/lint_result.h"
#include "linter/scratch_tree.h"

namespace gemmlogic::test {
namespace {

const Settings kBadXcc = {{"WorkGroupMappingXCC", "304"}};

// A row for each solution, whose size follows its tile.
LogicText FileOf(const std::vector<Settings>& solutions) {
  LogicText file = {.solutions = solutions, .rows = {}};
  for (const Settings& solution : solutions) {
    file.rows.push_back({{std::stoi(solution.at("MacroTile0")), 64, 1, 64}, std::ssize(file.rows)});
  }
  return file;
}

class Gate : public ScratchTree {
 protected:
  void Put(const std::string& name, const LogicText& file) {
    dir_.Write("logic/" + name, file.ToString());
  }
  LintResult Run() const { return RunLint(options_); }

  void WriteBaseline() {
    options_.write_baseline = dir_ / "baseline.yaml";
    ASSERT_EQ(Run().Places(), "");
    options_.baseline = std::exchange(options_.write_baseline, "");
  }

  void Commit() {
    ASSERT_EQ(StatusOf("commit"), 0);
    options_.since = "HEAD";
  }

  lint::LintOptions options_ = {.paths = {dir_ / "logic"}, .ignore = {"locked-out"}};
};

TEST_F(Gate, ABaselineOutlivesAnInsertionButNotANewFault) {
  const auto put = [&](const std::vector<Settings>& solutions) {
    LogicText file = FileOf(solutions);
    file.rows.push_back({{7, 7, 1, 7}, std::ssize(solutions) + 5});
    Put("sub/a.yaml", file);
  };
  put({Tile(64, 64, 32, kBadXcc)});
  ASSERT_EQ(Run().errors(), 2U);
  WriteBaseline();
  EXPECT_EQ(Run().Places(), "");
  EXPECT_EQ(Run().totals.accepted, 2U);

  put({Tile(32, 32), Tile(64, 64, 32, kBadXcc)});
  EXPECT_EQ(Run().Places(), "");
  for (const char* part : {"logic/sub", "logic/sub/a.yaml"}) {
    EXPECT_EQ(
        RunLint({.paths = {dir_ / part}, .ignore = options_.ignore, .baseline = options_.baseline})
            .Places(),
        "");
  }
  put({Tile(32, 32, 32, kBadXcc), Tile(64, 64, 32, kBadXcc)});
  EXPECT_EQ(Run().errors(), 1U);
  // The same count, but of another solution.
  put({Tile(32, 32, 32, kBadXcc), Tile(64, 64)});
  EXPECT_EQ(Run().errors(), 1U);
}

TEST_F(Gate, AnAcceptedWarningDoesNotHideAnError) {
  const std::string text =
      Replaced(LogicText().ToString(), "Valid: true\n", "StaggerU: 4\n    StaggerU: 4\n");
  dir_.Write("logic/a.yaml", text);
  WriteBaseline();
  dir_.Write("logic/a.yaml", Replaced(text, "StaggerU: 4", "StaggerU: 8"));
  EXPECT_EQ(Run().errors(), 1U);
}

TEST_F(Gate, StaleEntriesAreReportedInTheBaseline) {
  Put("a.yaml", FileOf({Tile(64, 64, 32, kBadXcc)}));
  Put("b: \"odd\".yaml", FileOf({Tile(32, 32, 32, kBadXcc)}));
  WriteBaseline();
  const std::string baseline = Must(ReadFile(options_.baseline));
  EXPECT_EQ(Run().Places(), "");

  Put("a.yaml", FileOf({Tile(64, 64)}));
  ASSERT_EQ(std::remove((dir_ / "logic/b: \"odd\".yaml").c_str()), 0);
  EXPECT_EQ(Run().Places(),
            absl::StrCat("baseline.yaml:", LineOf(baseline, "xcc-mapping"), " stale-baseline\n",
                         "baseline.yaml:", LineOf(baseline, "odd"), " stale-baseline\n"));
  options_.ignore.emplace_back("xcc-mapping");  // Then nothing is known of the first.
  EXPECT_EQ(Run().hits.size(), 1U);
}

TEST_F(Gate, KnownBugsWaiveOneSolution) {
  const auto named = [](int tile, const char* name, Settings changes) {
    changes["SolutionNameMin"] = name;
    return Tile(tile, tile, 32, changes);
  };
  options_.known_bugs = dir_.Write("bugs.yaml",
                                   "version: 1\nskips:\n"
                                   "- {path: logic/a.yaml, solution_name: known, ticket: T-1}\n"
                                   "- {path: gone.yaml, solution_name: known}\n");
  Put("a.yaml", FileOf({named(32, "known", kBadXcc), named(64, "new", kBadXcc)}));
  EXPECT_EQ(Run().hits.size(), 1U);
  EXPECT_EQ(Run().totals.accepted, 1U);

  Put("a.yaml", FileOf({named(32, "known", {})}));
  EXPECT_EQ(Run().Places(), "bugs.yaml:3 stale-known-bug\n");
  EXPECT_EQ(Run().errors(), 0U);
  options_.strict_known_bugs = true;
  EXPECT_EQ(Run().errors(), 1U);
}

TEST_F(Gate, SinceReportsOnlyWhatIsNew) {
  Put("a.yaml", FileOf({Tile(64, 64, 32, kBadXcc)}));
  Put("b.yaml", FileOf({Tile(96, 96, 32, kBadXcc)}));
  Commit();
  EXPECT_EQ(Run().Places(), "");

  ASSERT_EQ(StatusOf("git mv logic/b.yaml logic/moved.yaml"), 0);
  const LogicText file = FileOf({Tile(32, 32, 32, kBadXcc), Tile(64, 64, 32, kBadXcc)});
  Put("a.yaml", file);
  EXPECT_EQ(Run().Places(),
            absl::StrCat("a.yaml:", LineOf(file.ToString(), "XCC"), " xcc-mapping\n"));
  Commit();
  Put("a.yaml", {});
  EXPECT_EQ(
      lint::Summary(Run().totals),
      "Checked 2 files (1 unchanged, and 1 solution in the rest): 0 errors, 0 warnings, 0 notes.");
}

TEST_F(Gate, SinceReportsWhatAChangeDoesToOtherFiles) {
  Put("Equality/a.yaml", {.library_type = "Equality",
                          .solutions = {Tile(64, 64, 32, {{"CustomKernelName", "mine"}})}});
  Put("Equality/old_gap.yaml",
      {.library_type = "Equality", .problem_type = {{"TransposeA", "true"}}});
  Put("GridBased/a.yaml", {});
  dir_.Write("kernels/mine.s",
             ".amdgpu_metadata\n---\ncustom.config:\n  InternalSupportParams: {KernArgsVersion: "
             "2}\n...\n.end_amdgpu_metadata\n");
  options_.kernels = dir_ / "kernels";
  Commit();
  EXPECT_EQ(Run().Places(), "");

  ASSERT_EQ(StatusOf("git rm logic/GridBased/a.yaml"), 0);
  EXPECT_EQ(Run().hits.size(), 1U);
  EXPECT_TRUE(Contains(Run().Of("no-fallback").at(0).file, "Equality/a.yaml"));
  ASSERT_EQ(StatusOf("git mv kernels/mine.s kernels/renamed.s"), 0);
  EXPECT_EQ(Run().Of("custom-kernel-missing").size(), 1U);
}

}  // namespace
}  // namespace gemmlogic::test
