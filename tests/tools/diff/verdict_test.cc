// Changes that are easy to overlook, each with the verdict that it has to get.
#include <unistd.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "diff_fixture.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic::test {
namespace {

class VerdictTest : public DiffTest {
 protected:
  // Leaves the sides with nothing but a grid of one solution each.
  void WriteOnly(const Settings& before, const Settings& after) const {
    EXPECT_EQ(unlink("old/tuned.yaml") + unlink("new/tuned.yaml"), 0);
    Write("old/grid.yaml", {.solutions = {before}});
    Write("new/grid.yaml", {.solutions = {after}});
  }

  // Returns the first change of this kind, or null.
  static json First(const json& report, const std::string& kind) {
    for (const json& change : report["changes"]) {
      if (change["kind"] == kind) return change;
    }
    return nullptr;
  }

  static int Gate(const std::string& gate, Arguments more = {},
                  const Arguments& sides = {"old", "new"}, absl::string_view input = {}) {
    more.insert(more.end(), {"--fail-on", gate});
    return Run(more, sides, input).exit_status;
  }
};

TEST_F(VerdictTest, ARowThatNothingReachesIsUnprovedInEveryFormat) {
  LogicText tuned = Tuned();
  tuned.solutions.push_back(Tile(32, 32));
  Write("new/tuned.yaml", tuned);
  EXPECT_EQ(Json()["verdict"], "same");
  tuned.rows.push_back({tuned.rows[0].size, 1, "1.0"});
  tuned.solutions[1]["AssertSizeLessThan"] = "{0: 1}";
  Write("new/tuned.yaml", tuned);
  const json report = Json();
  EXPECT_EQ(report["verdict"], "unproved");
  EXPECT_EQ(report["verdict_scope"], "all");
  EXPECT_TRUE(Contains(report["unproved"].dump(), "Equality table of tuned.yaml differs in 1 of"));
  for (const char* format : {"text", "markdown", "html", "bench"}) {
    EXPECT_TRUE(Contains(Run({"--format", format}).out, "Verdict: unproved")) << format;
  }
  EXPECT_EQ(Gate("changed"), 1);
  EXPECT_EQ(Gate("lost"), 0);
  const json given = Json({"-m", "1000", "-n", "1000", "-k", "512"});
  EXPECT_EQ(given["verdict"], "same");
  EXPECT_EQ(given["verdict_scope"], "shapes");
}

TEST_F(VerdictTest, LdsNumBytesAloneIsNoticed) {
  Write("new/tuned.yaml", Tuned(Tile(256, 128, 32, {{"LdsNumBytes", "1024"}})));
  EXPECT_TRUE(Contains(Json()["unproved"].dump(), "Only values that the build derives differ"));
  Write("new/tuned.yaml", Tuned(Tile(256, 128, 32, {{"LdsNumBytes", "70000"}})));
  const ProcessResult result = Run({"--fail-on", "lost", "--device", "mi300x"});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_TRUE(Contains(result.out, "1 problem can no longer launch"));
  EXPECT_TRUE(Contains(result.out, "LdsNumBytes 0 -> 70000"));
  EXPECT_EQ(Json({"-m", "1000", "-n", "1000", "-k", "512"})["verdict"], "differs");
}

TEST_F(VerdictTest, ASwitchIsTriedOnALargeTable) {
  LogicText large =
      Tuned(Tile(256, 128, 32, {{"WorkGroupMappingXCC", "8"}, {"WorkGroupMappingXCCGroup", "-1"}}));
  large.solutions.push_back(Tile(64, 64));
  for (int m = 1; m <= 50'000; ++m) large.rows.push_back({{m, 64, 1, 64}, 1});
  Write("large/tuned.yaml", large);
  const json report =
      Json({"--new-behavior", "mi300a-xcc=off", "--device", "mi300a"}, {"large", "large"});
  EXPECT_GT(report["summary"]["compared"], 50'000);
  EXPECT_EQ(First(report, "lost")["problem"]["m"], 1000);
}

TEST_F(VerdictTest, ASwitchWithoutAWitnessIsUnproved) {
  const Arguments flipped = {"--new-behavior", "kd-tree-retry=off", "--device", "mi300x"};
  EXPECT_TRUE(Contains(Json(flipped)["unproved"].dump(), "different behaviours"));
  const Arguments repacked = {
      "--old-behavior", "revised-arguments=off", "--device", "mi300x", "-n", "999"};
  EXPECT_TRUE(Contains(Json(repacked)["unproved"].dump(), "a launch that differs"));
}

TEST_F(VerdictTest, FindsALossAtHugeSizes) {
  WriteOnly(Tile(128, 128), Tile(64, 64));
  const json lost = First(Json({"--device", "mi300x"}), "lost");
  ASSERT_FALSE(lost.is_null());
  EXPECT_TRUE(lost["new"].is_null());
  EXPECT_EQ(Gate("lost"), 1);
}

TEST_F(VerdictTest, FindsALossAtHugeBatches) {
  WriteOnly(Tile(64, 64), Tile(64, 64, 32, {{"AssertSizeLessThan", "{2: 100000}"}}));
  EXPECT_GE(First(Json({"--device", "mi300x"}), "lost")["problem"]["batch"], 100'000);
}

TEST_F(VerdictTest, FindsALossWithLittleWorkspace) {
  const auto split = [](const char* parts) {
    return Tile(256, 128, 32, {{"GlobalSplitU", parts}});
  };
  // This one does no splitting, but only serves other sizes.
  WriteBoth("grid.yaml",
            {.solutions = {Tile(256, 128, 32, {{"AssertFree0ElementMultiple", "16"}})}});
  Write("old/tuned.yaml", Tuned(split("2")));
  Write("new/tuned.yaml", Tuned(split("4")));
  const json report = Json({"--device", "mi300x"});
  int tight = 0;
  for (const json& change : report["changes"]) {
    if (change["kind"] != "lost" || change["problem"]["m"] != 1000) continue;
    EXPECT_EQ(change["problem"]["workspace"], change["old"]["workspace"]);
    ++tight;
  }
  EXPECT_EQ(tight, 1);
  Write("old/tuned.yaml", Tuned());
  EXPECT_TRUE(Contains(Run({"--device", "mi300x"}).out, "with 0 B of workspace"));
}

TEST_F(VerdictTest, FlagsLaunchesThatLoseOutput) {
  GEMMLOGIC_NEEDS_DATA();
  const auto report = [&](const std::string& file, const std::string& tile,
                          const std::string& old_tile, const Arguments& options) {
    const std::string text = Must(ReadFile(DataPath("cases/" + file)));
    repository_.Write("before/a.yaml", absl::StrReplaceAll(text, {{tile, old_tile}}));
    repository_.Write("after/a.yaml", text);
    EXPECT_EQ(Gate("lost", options, {"before", "after"}), 1);
    return Run(options, {"before", "after"}).out;
  };
  EXPECT_TRUE(
      Contains(report("grid-limit/logic/gfx1201/GridBased/gfx1201_Cijk_Ailk_Bljk_S_B_UserArgs.yaml",
                      "MacroTile1: 8", "MacroTile1: 16", {"--profile", "6.4"}),
               "the new kernel cannot launch: the grid is"));
  EXPECT_TRUE(Contains(
      report("store-limit/logic/gfx950/GridBased/gfx950_Cijk_Ailk_Bljk_BBS_BH_UserArgs.yaml",
             "MacroTile1: 256", "MacroTile1: 128", {"--profile", "7.2"}),
      "the new kernel cannot launch: a tile of D spans"));
}

TEST_F(VerdictTest, SeesACuCountAfterTheSolutions) {
  const auto write = [&](const std::string& path, const Settings& solution) {
    LogicText file = {.mapping_layout = true, .solutions = {solution}};
    file.solutions.resize(20, Tile(32, 32));
    const std::string text = absl::StrReplaceAll(file.ToString(), {{"CUCount: null\n", ""}});
    ASSERT_GT(text.size(), kHeaderBytes);
    repository_.Write(path, text + "CUCount: 100\n");
  };
  write("old/late.yaml", Tile(64, 64));
  write("new/late.yaml", Tile(128, 64));
  EXPECT_EQ(CuCounts(Json(), "changed"), std::vector{100});
}

TEST_F(VerdictTest, AnotherPerfMetricIsNotSame) {
  repository_.Write("new/grid.yaml",
                    absl::StrReplaceAll(Grid().ToString(), {{"DeviceEfficiency", "CUEfficiency"}}));
  EXPECT_EQ(Gate("lost"), 1);
  // This table has no rows, so no problem can show whether it is searched.
  LogicText one = Grid();
  one.problem_type["UseBias"] = "1";
  one.rows.clear();
  Write("first/a.yaml", one);
  repository_.Write("second/a.yaml",
                    absl::StrReplaceAll(one.ToString(), {{"DeviceEfficiency", "CUEfficiency"}}));
  EXPECT_TRUE(Contains(Json({}, {"first", "second"})["unproved"].dump(), "which are searched"));
}

TEST_F(VerdictTest, AnUnreadableShapePassesNoGate) {
  const std::string shapes = "hipblaslt-bench -m 8 -n 8 -k 8\nhipblaslt-bench -m 1O -n 8 -k 8\n";
  const Arguments given = {"--shapes", "-"};
  const json report = Json(given, {"old", "new"}, shapes);
  EXPECT_EQ(report["verdict"], "unproved");
  EXPECT_TRUE(Contains(report["unproved"].dump(), "<stdin>:2"));
  EXPECT_EQ(Gate("lost", given, {"old", "new"}, shapes), 1);
}

TEST_F(VerdictTest, ADeviceThatNoLogicServesIsAnError) {
  for (const Arguments& more : {Arguments{},
                                {"-m", "64"},
                                {"-m", "64", "--old-profile", "6.4"},
                                {"--old-profile", "6.4"}}) {
    Arguments arguments = more;
    arguments.insert(arguments.end(), {"--device", "gfx90a"});
    const ProcessResult result = Run(arguments);
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_TRUE(Contains(result.err, "no logic of either side serves"));
  }
  EXPECT_EQ(Run({"--device", "mi300x", "--transA", "T", "--old-profile", "6.4"}).exit_status, 0);
}

TEST_F(VerdictTest, AnUnknownTargetCountsIfItChanged) {
  WriteBoth("later.yaml", {.architecture = "gfx9999"});
  repository_.Write("new/tuned.yaml", "# A comment.\n" + Tuned().ToString());
  EXPECT_EQ(Json()["verdict"], "same");
  Write("new/later.yaml", {.architecture = "gfx9999", .solutions = {Tile(32, 32)}});
  EXPECT_TRUE(Contains(Json()["unproved"].dump(), "later.yaml"));
  EXPECT_EQ(Json({"--device", "mi300x"})["verdict"], "same");
}

TEST_F(VerdictTest, FollowsALinkedFolderAndRefusesASubmodule) {
  Write("logic/grid.yaml", Grid());
  Write("elsewhere/tuned.yaml", Tuned());
  ASSERT_EQ(symlink("../elsewhere", "logic/linked"), 0);
  Repository::Commit();
  Write("elsewhere/tuned.yaml", Tuned(Tile(32, 32)));
  Repository::Commit();
  const Arguments sides = {"HEAD~:logic", "HEAD:logic"};
  EXPECT_EQ(Json({}, sides)["changes"].at(0)["new"]["file"], "linked/tuned.yaml");

  Repository::Git(
      {"update-index", "--add", "--cacheinfo", "160000," + std::string(40, '1') + ",logic/vendor"});
  Repository::Git({"commit", "--quiet", "--message", "Add a submodule"});
  const ProcessResult result = Run({}, sides);
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, "submodule"));
}

TEST_F(VerdictTest, TodaysKernelsNeverStandInSilently) {
  const auto kernel = [](int multiple) {
    return absl::StrCat(".amdgpu_metadata\n---\ncustom.config:\n  AssertFree0ElementMultiple: ",
                        multiple, "\n...\n.end_amdgpu_metadata\n");
  };
  Write("new/tuned.yaml", Tuned(Tile(256, 128, 32, {{"CustomKernelName", "Custom_A"}})));
  repository_.Write("kernels/Custom_A.s", kernel(8));
  Repository::Commit();
  Repository::Git({"rm", "-r", "--quiet", "kernels"});
  repository_.Write("renamed/Custom_A.s", kernel(16));
  for (const Arguments& sides :
       {Arguments{"HEAD:new", "new"}, Arguments{"HEAD~:new", "HEAD:new"}}) {
    if (sides[1] != "new") Repository::Commit();
    const json report = Json({"--kernels", "renamed"}, sides);
    EXPECT_EQ(report["verdict"], "unproved");
    EXPECT_TRUE(Contains(report["unproved"].dump(), "does not hold the folder renamed"));
  }
  EXPECT_EQ(Json({"--kernels", "renamed", "--old-kernels", "HEAD~:kernels"},
                 {"HEAD~:new", "HEAD:new"})["verdict"],
            "differs");
}

TEST_F(VerdictTest, NamesTheMissingFilesThatMatterAndMarksTheirGroups) {
  const std::string rival = "gfx942_Cijk_Ailk_Bljk_HHS_BH.yaml";
  LogicText other = Tuned();
  other.architecture = "gfx90a";
  Write("logic/Equality/" + rival, Tuned());
  Write("logic/gfx90a_Cijk_Ailk_Bljk_HHS_BH.yaml", other);
  const std::vector<std::string> missing = {"GridBased/" + rival,
                                            "gfx942_Cijk_Alik_Bljk_HHS_BH.yaml",
                                            "gfx950_Cijk_Ailk_Bljk_HHS_BH.yaml"};
  for (const std::string& path : missing) repository_.Write("logic/" + path, "# Soon gone.\n");
  Repository::Commit();
  Write("logic/Equality/" + rival, Tuned(Tile(32, 32)));
  other.solutions = {Tile(32, 32)};
  Write("logic/gfx90a_Cijk_Ailk_Bljk_HHS_BH.yaml", other);
  Repository::Commit();
  const std::string id = Repository::Git({"rev-parse", "HEAD:logic/" + missing[0]});
  Repository::Git({"rm", "-r", "--quiet", "logic"});
  const std::string blob = absl::StrCat(".git/objects/", id.substr(0, 2), "/", id.substr(2));
  ASSERT_EQ(unlink(blob.substr(0, blob.size() - 1).c_str()), 0);

  const Arguments sides = {"HEAD~:logic", "HEAD:logic"};
  const json report = Json({}, sides);
  EXPECT_TRUE(Contains(report["notes"].dump(), "lacks the content of 3 of the unchanged files"));
  EXPECT_EQ(report["missing_files"], json::array({missing[0]}));
  EXPECT_EQ(report["verdict"], "differs");
  for (const json& change : report["changes"]) {
    EXPECT_EQ(change.contains("incomplete"), change["device"]["arch"] == "gfx942");
  }
  EXPECT_TRUE(Contains(Run({}, sides).out, "could change this: " + missing[0]));
  EXPECT_EQ(Json({"--transA", "T"}, sides)["verdict"], "unproved");
}

TEST_F(VerdictTest, SumsUpTheRowsOfEachChangedFile) {
  LogicText tuned = Tuned();
  tuned.rows.push_back({{64, 64, 1, 64}, 0});
  Write("old/tuned.yaml", tuned);
  tuned.solutions = {Tile(32, 32), Tile(64, 64, 32, {{"AssertFree0ElementMultiple", "8"}})};
  tuned.rows = {{{1000, 1000, 1, 512}, 0, "80.0"},
                {{1000, 1000, 1, 512}, 1, "70.0"},
                {{1001, 1000, 1, 512}, 1},
                {{2000, 1000, 1, 512}, 1}};
  Write("new/tuned.yaml", tuned);
  EXPECT_EQ(Json()["file_summaries"], json::parse(R"([{"path": "tuned.yaml", "rows_added": 3,
      "rows_retuned": 1, "rows_removed": 1, "picked": 2, "shadowed": 1, "rejected": 1}])"));
  EXPECT_TRUE(
      Contains(Run({"--format", "markdown"}).out, "| 3 | 1 | 1 | 2 | 1 | 1 | `tuned.yaml` |"));
  const std::string text = Run({"--device", "mi300x"}).out;
  EXPECT_EQ(LineOf(text, "Recorded as slower: 1 problem, by up to 20.0% at 1000x1000x512."), 1);
  Write("new/tuned.yaml", Tuned(Tile(32, 32), "0.0"));
  EXPECT_TRUE(Contains(Run().out, "Speeds: none recorded"));
}

TEST_F(VerdictTest, BenchLinesReadBackAsTheChangedProblems) {
  LogicText bias = Tuned();
  bias.problem_type = {
      {"UseBias", "1"}, {"Activation", "true"}, {"ActivationType", "hipblaslt_all"}};
  Write("new/bias\nrm x.yaml", bias);
  Write("new/tuned.yaml", Tuned(Tile(32, 32)));
  const std::string lines = Run({"--format", "bench", "--device", "mi300x"}).out;
  EXPECT_TRUE(
      Contains(lines, "\nhipblaslt-bench -m 1000 -n 1000 -k 512 --batch_count 1 --transA N"));
  EXPECT_TRUE(Contains(lines, " --bias_vector "));
  const json derived = Json({"--device", "mi300x"});
  const json given = Json({"--device", "mi300x", "--shapes", "-"}, {"old", "new"}, lines);
  EXPECT_EQ(given["summary"]["compared"], derived["changes"].size());
  EXPECT_EQ(given["changes"], derived["changes"]);
}

}  // namespace
}  // namespace gemmlogic::test
