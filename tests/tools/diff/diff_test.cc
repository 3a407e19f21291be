#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "diff/formats.h"
#include "diff_fixture.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

size_t Occurrences(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST_F(DiffTest, EqualSidesNeedNoParsing) {
  const ProcessResult result = Run({"--fail-on", "changed"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_TRUE(Contains(result.out, "No selection changed"));
  EXPECT_EQ(Json()["files"], json({{"changed", 0}, {"parsed", 0}}));
}

TEST_F(DiffTest, ARetunedSizeHasItsLinesParametersSpeedsAndWorkspace) {
  const LogicText retuned = Tuned(Tile(128, 128, 64, {{"GlobalSplitU", "2"}}), "125.0");
  Write("new/tuned.yaml", retuned);
  const json report = Json({"--device", "mi300x"});
  EXPECT_EQ(report["summary"], json({{"compared", 3}, {"changed", 1}, {"lost", 0}, {"gained", 0}}));
  const json& change = report["changes"].at(0);
  EXPECT_EQ(change["problem"]["m"], 1000);
  EXPECT_EQ(change["new"]["file"], "tuned.yaml");
  EXPECT_EQ(change["new"]["row_line"], LineOf(retuned.ToString(), "[1000, 1000, 1, 512]"));
  EXPECT_EQ(change["old"]["speed"], 100);
  EXPECT_EQ(change["old"]["workspace"], 0);
  EXPECT_GE(change["new"]["workspace"], 2 * 1000 * 1000 * 4);
  EXPECT_EQ(change["parameters"]["DepthU"], json({{"old", "32"}, {"new", "64"}}));
  EXPECT_EQ(report["solutions"].at(0)["kind"], "edited");
  EXPECT_TRUE(Contains(Run().out, "recorded speed 100 -> 125 (+25.0%)"));
  EXPECT_EQ(Run({"--fail-on", "lost"}).exit_status, 0);
  EXPECT_EQ(Run({"--fail-on", "changed"}).exit_status, 1);
}

TEST_F(DiffTest, LossesComeFirstThenFallsAndShowOnPartitions) {
  const Settings xcc = {{"WorkGroupMappingXCC", "4"}, {"WorkGroupMappingXCCGroup", "-1"}};
  LogicText grid = Grid();
  grid.solutions = {Tile(64, 64, 32, xcc), Tile(128, 128, 32, xcc)};
  Write("new/grid.yaml", grid);
  LogicText tuned = Tuned(Tile(256, 128, 32, xcc));
  tuned.rows[0].size[0] = 2000;
  Write("new/tuned.yaml", tuned);

  // Of all gfx942 parts and partitions, only the 38 CUs of one XCD are not a multiple of 4.
  // With cu-fallback the solutions are still in the pool there, which is a loss all the same.
  const std::vector<int> losing =
      CuCounts(Json({"--behavior", "cu-fallback=off", "-m", "256"}), "lost");
  ASSERT_FALSE(losing.empty());
  EXPECT_EQ(std::ranges::count(losing, 38), losing.size());
  const ProcessResult result = Run({"--fail-on", "lost", "--device", "mi300x-cpx"});
  EXPECT_TRUE(Contains(result.out, "GridBased -> fallback"));
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_TRUE(Contains(result.out, "is now rejected: 38 CUs"));

  // Line 2 is lost, line 3 falls back to the grid, and line 4 changes within it.
  const std::string shapes =
      "m,n,k,device\n64,64,64,mi300x-cpx\n1000,1000,512,mi300x\n64,64,64,mi300x\n";
  const std::string text = Run({"--shapes", "-"}, {"old", "new"}, shapes).out;
  EXPECT_LT(LineOf(text, "Lost: "), LineOf(text, "Fell back: "));
  EXPECT_LT(LineOf(text, "Equality -> GridBased"), LineOf(text, "Changed: "));
  const auto with_jobs = [](const char* jobs) {
    return Run({"-j", jobs, "--device", "mi300x", "--format", "json"}).out;
  };
  EXPECT_EQ(with_jobs("1"), with_jobs("3"));
}

TEST_F(DiffTest, AnInsertedSolutionMovesEveryRow) {
  LogicText grid = Grid();
  grid.solutions.insert(grid.solutions.begin(), Tile(32, 32));
  Write("new/grid.yaml", grid);
  const json report = Json({"--device", "mi300x"});
  // Only the tuned size keeps its answer. The smaller tile also reaches its limits sooner.
  const json& summary = report["summary"];
  EXPECT_EQ(summary["changed"].get<int>() + summary["lost"].get<int>(),
            summary["compared"].get<int>() - 1);
  EXPECT_EQ(report["solutions"].at(0)["kind"], "added");
}

TEST_F(DiffTest, OnlyFilesThatMergeOrCompeteAreParsed) {
  LogicText other = Grid();
  other.rows[0].solution = 99;  // Parsing it would be an error.
  other.problem_type["TransposeA"] = "true";
  WriteBoth("transposed.yaml", other);
  other.problem_type.clear();
  other.architecture = "gfx90a";
  WriteBoth("gfx942/misfiled.yaml", other);
  LogicText bias = Grid();
  bias.problem_type["UseBias"] = "1";
  Write("old/bias.yaml", bias);
  bias.rows[0].solution = 1;
  Write("new/bias.yaml", bias);

  const json report = Json();
  EXPECT_EQ(report["files"], json({{"changed", 1}, {"parsed", 3}}));
  ASSERT_FALSE(report["changes"].empty());
  // The files without a bias answer first, and have not changed.
  for (const json& change : report["changes"]) EXPECT_EQ(change["problem"]["bias_vector"], true);
}

TEST_F(DiffTest, AWorkloadIsWeightedByCalls) {
  Write("new/tuned.yaml", Tuned(Tile(32, 32)));
  const std::string tuned = "hipblaslt-bench -m 1000 -n 1000 -k 512\n";
  const std::string shapes = tuned + "hipblaslt-bench -m 8 -n 8 -k 8 --transA T\n" + tuned + tuned;
  const json report = Json({"--shapes", "-", "--device", "mi300a"}, {"old", "new"}, shapes);
  EXPECT_EQ(report["summary"], json({{"compared", 2}, {"changed", 1}, {"lost", 0}, {"gained", 0}}));
  EXPECT_EQ(report["calls"], json({{"compared", 4}, {"changed", 3}, {"lost", 0}, {"gained", 0}}));
  EXPECT_TRUE(Contains(report["notes"].dump(), "No solution on either side: 1"));
  EXPECT_GT(CuCounts(Json({"--shapes", "-"}, {"old", "new"}, shapes), "changed").size(), 3);
}

TEST_F(DiffTest, ComparesTwoBehaviors) {
  WriteBoth("tuned.yaml",
            Tuned(Tile(256, 128, 32,
                       {{"WorkGroupMappingXCC", "8"}, {"WorkGroupMappingXCCGroup", "-1"}})));
  const json report = Json({"--old-behavior", "mi300a-xcc=off"}, {"new", "new"});
  EXPECT_EQ(CuCounts(report, "changed"), std::vector{228});
  EXPECT_EQ(report["changes"].at(0)["new"]["library_type"], "Equality");
  EXPECT_EQ(report["old"]["profile"], "2026 mi300a-xcc=off");
}

TEST_F(DiffTest, ACompiledSideSetsTheProfile) {
  Write("new/tuned.yaml", Tuned(Tile(32, 32)));
  ASSERT_EQ(RunGemmlogic({"compile", "old", "--profile", "2024", "-o", "old.lib"}).exit_status, 0);
  const json report = Json({}, {"old.lib", "new"});
  EXPECT_EQ(report["new"]["profile"], "2024");
  EXPECT_EQ(report["changes"], Json({"--profile", "2024"})["changes"]);
  EXPECT_EQ(Json({}, {"old.lib", "old"})["changes"], json::array());
}

TEST_F(DiffTest, FlagsASelectionThatCannotLaunch) {
  // Selection in 2024 does not count work-items, and with small tiles a launch cannot hold so many.
  Write("new/grid.yaml", {.solutions = {Tile(32, 32)}});
  const Arguments problem = {"--device", "mi300x", "--profile", "2024",
                             "-m",       "262144", "-n",        "262144"};
  EXPECT_TRUE(Contains(Run(problem).out, "Cannot launch: "));
  const json change = Json(problem)["changes"].at(0);
  EXPECT_TRUE(change["new"].contains("cannot_launch"));
  EXPECT_FALSE(change["old"].contains("cannot_launch"));
}

TEST_F(DiffTest, EachRevisionHasItsOwnCustomKernels) {
  const auto kernel = [](int multiple) {
    return absl::StrCat(".amdgpu_metadata\n---\ncustom.config:\n  AssertFree0ElementMultiple: ",
                        multiple, "\n...\n.end_amdgpu_metadata\n");
  };
  Write("new/tuned.yaml", Tuned(Tile(256, 128, 32, {{"CustomKernelName", "Custom_A"}})));
  repository_.Write("kernels/Custom_A.s", kernel(8));
  Repository::Commit();
  repository_.Write("kernels/Custom_A.s", kernel(16));
  for (const Arguments& sides :
       {Arguments{"HEAD:new", "new"}, Arguments{"HEAD~:new", "HEAD:new"}}) {
    if (sides[1] != "new") Repository::Commit();
    const json report = Json({"--kernels", "kernels"}, sides);
    EXPECT_EQ(report["files"]["changed"], 1);
    EXPECT_EQ(report["changes"].at(0)["new"]["library_type"], "GridBased");
  }

  Write("new/tuned.yaml", Tuned(Tile(256, 128, 32, {{"CustomKernelName", "Custom_B"}})));
  EXPECT_TRUE(Contains(Run({}, {"HEAD:new", "new"}).out, "CustomKernelName Custom_A -> Custom_B"));
}

TEST_F(DiffTest, BadInputGetsAClearMessage) {
  Repository::Commit();
  LogicText broken = Tuned();
  broken.rows[0].solution = 7;
  Write("broken/tuned.yaml", broken);
  repository_.Write("garbage/tuned.yaml", "- [unclosed\n");
  repository_.Write("empty/README", "");
  const std::map<Arguments, std::string> cases = {
      {{"nonesuch:old", "new"}, "old side: nonesuch:old: git knows no revision 'nonesuch'"},
      {{"HEAD:old", "HEAD:gone"},
       "new side: HEAD:gone: revision 'HEAD' has no such file or folder"},
      {{"gone", "new"}, "old side: gone: No such file"},
      {{"old", "broken"}, "new side: broken/tuned.yaml:"},
      {{"garbage", "new"}, "garbage/tuned.yaml:"},
      {{"empty", "empty"}, "no logic"},
  };
  for (const auto& [sides, message] : cases) {
    const ProcessResult result = Run({}, sides);
    EXPECT_EQ(result.exit_status, 2) << message;
    EXPECT_TRUE(Contains(result.err, message));
  }
}

TEST_F(DiffTest, MarkdownFitsACommentAndSaysWhatItLeftOut) {
  LogicText many = Tuned();
  for (int i = 1; i <= 1000; ++i) {
    many.solutions.push_back(Tile(32, 32, 32, {{"WorkGroupMapping", absl::StrCat(i)}}));
    many.rows.push_back({{i, i, 1, 64}, i});
  }
  Write("new/tuned.yaml", many);
  const std::string comment = Run({"--format", "markdown", "--limit", "0"}).out;
  EXPECT_LT(comment.size(), tools::kCommentBytes);
  EXPECT_GT(comment.size(), tools::kCommentBytes / 2);
  const size_t shown = Occurrences(comment, "\n| **");
  EXPECT_TRUE(Contains(comment, absl::StrCat("Left out: ", 1000 - shown, " groups")));
  EXPECT_EQ(Occurrences(Run({"--limit", "0"}).out, "\n  * "), 1000);
}

TEST_F(DiffTest, NamesStayText) {
  LogicText added = Tuned();
  added.rows[0].size[0] = 3;
  Write("new/a`b|c\n<img src=x></script>.yaml", added);
  EXPECT_TRUE(Contains(Run({"--format", "markdown"}).out, "`a?b?c?<img src=x></script>.yaml`"));
  const std::string page = Run({"--format", "html"}).out;
  EXPECT_TRUE(Contains(page, "img src=x"));
  EXPECT_EQ(Occurrences(page, "<img"), 0);
  EXPECT_EQ(Occurrences(page, "</script"), Occurrences(page, "<script"));
}

TEST_F(DiffTest, TheFixOfAnXccIncidentMakesItsTunedSizesReachable) {
  GEMMLOGIC_NEEDS_DATA();
  const std::string incident = DataPath("incidents/06-wgmxcc-not-pow2");
  const json report = Json({"--device", "mi300x"}, {incident + "/before", incident + "/after"});
  const auto now_tuned = [](const json& change) {
    return change["old"].contains("fallback") && !change["new"].contains("fallback");
  };
  EXPECT_GE(std::count_if(report["changes"].begin(), report["changes"].end(), now_tuned), 3);
  EXPECT_GE(report["summary"]["gained"], 3);
  EXPECT_EQ(report["summary"]["lost"], 0);
  EXPECT_EQ(report["solutions"].size(), 3);
}

}  // namespace
}  // namespace gemmlogic::test
