// Baselines, known bugs, --since and --fix.

#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/file_io.h"
#include "linter/lint_result.h"
#include "support/logic_text.h"
#include "support/support.h"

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

class Gate : public testing::Test {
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

  void Git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"git", "-C", dir_.path(), "-c", "user.name=test", "-c",
                                         "user.email=test@example.invalid"});
    const ProcessResult result = Must(RunProcess(arguments));
    ASSERT_EQ(result.exit_status, 0) << result.err;
  }
  void Commit() {
    Git({"init", "-q"});
    Git({"add", "-A"});
    Git({"commit", "-qm", "logic"});
    options_.since = "HEAD";
  }

  TempDir dir_;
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

  Git({"mv", "logic/b.yaml", "logic/moved.yaml"});
  const LogicText file = FileOf({Tile(32, 32, 32, kBadXcc), Tile(64, 64, 32, kBadXcc)});
  Put("a.yaml", file);
  EXPECT_EQ(Run().Places(),
            absl::StrCat("a.yaml:", LineOf(file.ToString(), "XCC"), " xcc-mapping\n"));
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

  Git({"rm", "-q", "logic/GridBased/a.yaml"});
  EXPECT_EQ(Run().hits.size(), 1U);
  EXPECT_TRUE(Contains(Run().Of("no-fallback").at(0).file, "Equality/a.yaml"));
  Git({"mv", "kernels/mine.s", "kernels/renamed.s"});
  EXPECT_EQ(Run().Of("custom-kernel-missing").size(), 1U);
}

struct Blemish {
  const char* clean;
  const char* blemished;
};

// Whichever of these a file has, and whatever its line ends, --fix gives back the clean bytes.
TEST_F(Gate, FixUndoesBlemishesAndTouchesNothingElse) {
  const Blemish blemishes[] = {
      {"SolutionIndex: 1\n", "SolutionIndex: 0\n"},
      {"ISA: [9, 4, 2]", "ISA: [9, 0,\n      10]"},
      {"TransposeA: false\n", "TransposeA: 0\n"},
      {"SourceSwap: true  # tuned", "SourceSwap: 1  # tuned"},
      {"PrefetchGlobalRead: 1\n", "PrefetchGlobalRead: true\n    PrefetchGlobalRead: true\n"},
      {"GlobalReadPerMfma: 1.0", "GlobalReadPerMfma: 1"},
      {"UseSFC: false}", "UseSFC: 0, UseSFC: false}"},
      {"Valid: true\n    # again\n", "Valid: true\n    Valid: true  # again\n"},
  };
  const Settings extras = {{"SourceSwap", "true  # tuned"},
                           {"PrefetchGlobalRead", "1"},
                           {"GlobalReadPerMfma", "1.0"},
                           {"InternalSupportParams", "{UseSFC: false}"},
                           {"Valid", "true\n    # again"}};
  const std::string clean =
      "\xEF\xBB\xBF# note\n" + FileOf({Tile(32, 32), Tile(64, 64, 32, extras)}).ToString();
  std::mt19937 random(1);
  options_.fix = true;
  for (int round = 0; round < 40; ++round) {
    std::string text = clean;
    for (const Blemish& blemish : blemishes) {
      if (round == 0 || random() % 2 == 0) text = Replaced(text, blemish.clean, blemish.blemished);
    }
    const absl::string_view line_end = round % 2 == 0 ? "\n" : "\r\n";
    const std::string path =
        dir_.Write("logic/a.yaml", absl::StrReplaceAll(text, {{"\n", line_end}}));
    EXPECT_EQ(Run().Places(), "");
    ASSERT_EQ(Must(ReadFile(path)), absl::StrReplaceAll(clean, {{"\n", line_end}}));
    EXPECT_EQ(Run().totals.fixed, 0U);
  }
}

TEST_F(Gate, FixLeavesWhatItCannotBeSureOf) {
  const std::string clean = LogicText().ToString();
  options_.fix = true;
  for (const std::string& text : {
           Replaced(clean, "Valid: true", "StaggerU: 4\n    StaggerU: 8"),
           Replaced(clean, "Valid: true", "SourceSwap: 2"),
           Replaced(clean, "ISA: [9, 4, 2]", "ISA: [9, 4,  # why\n      1]"),
           Replaced(Replaced(clean, "SolutionIndex: 0", "SolutionIndex: 1"), "[0, 0.0]",
                    "[1, 0.0]"),
           Replaced(clean, "gfx942\n- [", "gfx941\n- ["),
       }) {
    const std::string path = dir_.Write("logic/gfx942/a.yaml", text);
    EXPECT_NE(Run().Places(), "");
    EXPECT_EQ(Must(ReadFile(path)), text);
  }
}

}  // namespace
}  // namespace gemmlogic::test
