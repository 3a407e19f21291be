// --since reports what a full run reports now and did not report at the old revision.

#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/logic/yaml.h"
#include "linter/scratch_tree.h"

namespace gemmlogic::test {
namespace {

std::string KernelWith(const std::string& setting) {
  return ".amdgpu_metadata\n---\ncustom.config:\n  InternalSupportParams: {KernArgsVersion: 2}\n "
         " " +
         setting + "\n...\n";
}

class Since : public ScratchTree {
 protected:
  using Findings = std::multiset<std::string>;

  // Returns the findings without their lines, which move.
  Findings Lint(const std::string& options) const {
    const ProcessResult result = Shell("gemmlogic lint --format json " + options);
    EXPECT_LT(result.exit_status, 2) << result.err;
    Findings findings;
    for (const absl::string_view line : absl::StrSplit(result.out, '\n', absl::SkipEmpty())) {
      const ParsedYaml json = ParseYaml(line);
      const Node root = json.document.root();
      findings.insert(
          absl::StrCat(root["file"].text(), " ", root["rule"].text(), " ", root["message"].text()));
    }
    return findings;
  }

  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[random_() % choices.size()];
  }

  // Each fault has a message of its own in its file, and no two files share a name or a content.
  void ChangeLogic() {
    const int number = Pick<int>({1, 2, 3, 4});
    const bool grid = number % 2 == 0;
    const std::string tail = absl::StrCat(grid ? "GridBased/" : "Equality/", number, ".yaml");
    if (random_() % 4 == 0) {
      unlink((dir_ / ("logic/" + tail)).c_str());
      return;
    }
    const std::vector<Settings> solutions = {
        Tile(32, 32, 32, {{"WorkGroupMappingXCC", Pick<std::string>({"1", "3", "5"})}}),
        Tile(64, 64, 32, {{"LdsNumBytes", Pick<std::string>({"8192", "70000", "80000"})}}),
        Tile(96, 96, 32,
             {{"Valid", Pick<std::string>({"true", "false"})}, {"SolutionNameMin", "known"}}),
        Tile(128, 128, 32, {{"CustomKernelName", "mine"}})};
    LogicText file = {.library_type = grid ? "GridBased" : "Equality", .solutions = {}, .rows = {}};
    for (const Settings& solution : solutions) {
      if (file.solutions.empty() || random_() % 4 != 0) file.solutions.push_back(solution);
    }
    std::ranges::shuffle(file.solutions, random_);
    for (int64_t i = 0; i < std::ssize(file.solutions); ++i)
      file.rows.push_back({{64 + i, 64, number, 64}, i});
    dir_.Write("logic/" + tail, file.ToString());
  }

  void ChangeSettings() {
    dir_.Write(".gemmlogic.yaml",
               "paths: logic\nkernels: kernels\nknown-bugs: bugs.yaml\n" +
                   Pick<std::string>({"", "ignore: [xcc-mapping]\n", "ignore: [no-fallback]\n",
                                      "select: [default, list-layout]\n", "exclude: [GridBased]\n",
                                      "per-file-ignores: {Equality: [no-fallback, lds-capacity]}\n",
                                      "baseline: baseline.yaml\n"}));
  }

  void Change(int kind) {
    switch (kind) {
      case 0:
        return ChangeSettings();
      case 1:
        dir_.Write("kernels/mine.s",
                   Pick<std::string>(
                       {KernelWith("StreamK: 0"), KernelWith("StreamK: 2"), KernelWith("Foo: 1")}));
        return;
      case 2:
        dir_.Write("bugs.yaml", absl::StrCat("skips: [{path: Equality/", Pick<int>({1, 3}),
                                             ".yaml, solution_name: known}]\n"));
        return;
      default:
        return ChangeLogic();
    }
  }

  std::mt19937 random_{15};
};

TEST_F(Since, GivesTheDifferenceOfTwoFullRunsOnRandomChanges) {
  // The first three have counts or positions in their messages.
  const std::string options =
      "--ignore locked-out,duplicate-name,duplicate-solution,stale-baseline,stale-known-bug";
  dir_.Write("logic/anchor.yaml", LogicText{.problem_type = {{"TransposeA", "true"}}}.ToString());
  dir_.Write("kernels/mine.s", KernelWith("StreamK: 0"));
  dir_.Write("bugs.yaml", "skips: []\n");
  for (int i = 0; i < 6; ++i) ChangeLogic();
  ASSERT_EQ(StatusOf("gemmlogic lint logic --kernels kernels --write-baseline baseline.yaml"), 0);
  ChangeSettings();
  Findings before = Lint(options);
  int rounds_with_news = 0;
  for (int round = 0; round < 16; ++round) {
    ASSERT_EQ(StatusOf("commit"), 0);
    // Each round is costly, so the kinds of change take turns, with or without a change of logic.
    Change(round % 4);
    if (round % 8 >= 4) ChangeLogic();
    const Findings after = Lint(options);
    Findings news;
    std::ranges::set_difference(after, before, std::inserter(news, news.end()));
    ASSERT_EQ(Lint(options + " --since HEAD"), news)
        << "round " << round << "\n"
        << Shell("git status -s; git diff .gemmlogic.yaml").out;
    rounds_with_news += news.empty() ? 0 : 1;
    before = after;
  }
  EXPECT_GT(rounds_with_news, 5);
}

TEST_F(Since, ReportsAFaultyFileThatStartsToShip) {
  dir_.Write("logic/Experimental/a.yaml", faulty_);
  ASSERT_EQ(StatusOf("commit && git mv logic/Experimental/a.yaml logic"), 0);
  EXPECT_EQ(StatusOf("gemmlogic lint logic --since HEAD"), 1);
  ASSERT_EQ(StatusOf("commit && git mv logic/a.yaml logic/Experimental"), 0);
  EXPECT_EQ(StatusOf("gemmlogic lint logic --since HEAD"), 0);
}

TEST_F(Since, ReportsWhatANewConfigurationBringsToLight) {
  dir_.Write("logic/a.yaml", faulty_);
  dir_.Write(".gemmlogic.yaml", "severity: {invalid-solution: warning}\n");
  EXPECT_EQ(StatusOf("commit && rm .gemmlogic.yaml && gemmlogic lint logic --since HEAD"), 1);
  dir_.Write("logic/a.yaml", LogicWith({{"StreamK", "2"}}));
  dir_.Write(".gemmlogic.yaml", "profile: 7.2\n");
  EXPECT_EQ(StatusOf("commit && rm .gemmlogic.yaml && gemmlogic lint logic --since HEAD"), 1);
}

TEST_F(Since, NeverTakesThePresentKernelsForTheOldOnes) {
  dir_.Write("logic/a.yaml", LogicWith({{"CustomKernelName", "mine"}}));
  dir_.Write("kernels/mine.s", KernelWith("StreamK: 0"));
  const ProcessResult renamed = Shell(
      "commit && mv kernels renamed && mv renamed/mine.s renamed/other.s && gemmlogic lint logic "
      "--kernels renamed --since HEAD");
  EXPECT_EQ(renamed.exit_status, 1);
  EXPECT_TRUE(Contains(renamed.out, "[custom-kernel-missing]"));
  EXPECT_TRUE(Contains(renamed.err, "HEAD is checked without the kernels' sources"));
}

}  // namespace
}  // namespace gemmlogic::test
