// How each command follows a release: its profile, its variables and its fallback.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "support/logic_text.h"
#include "support/support.h"
#include "tools/diff/repository.h"

namespace gemmlogic::test {
namespace {

// Runs the program in a scratch repository, which is the current folder.
class Following : public testing::Test {
 protected:
  static ProcessResult Run(absl::string_view line, absl::string_view input = {}) {
    return RunGemmlogic(absl::StrSplit(line, ' '), input);
  }

  static void Expect(absl::string_view line, int status, const std::vector<const char*>& shown,
                     absl::string_view input = {}) {
    const ProcessResult result = Run(line, input);
    EXPECT_EQ(result.exit_status, status) << line << "\n" << result.err;
    for (const char* part : shown) EXPECT_TRUE(Contains(result.out + result.err, part)) << line;
  }

  const Repository root_;
  const std::string grid_ = LogicText().ToString();
};

TEST_F(Following, ProfilesListsEachRelease) {
  Expect("profiles", 0, {"6.4   ROCm 6.4.x", "libhipblaslt 7.2.4"});
  Expect("profiles --format json", 0, {R"({"name":"7.1","stands_for":"ROCm 7.1.x","evidence":)"});
}

TEST_F(Following, TheConfigurationHoldsForLogicAndOptionsWin) {
  root_.Write("logic/a.yaml", grid_);
  root_.Write("other/a.yaml", grid_);
  ASSERT_EQ(Run("compile logic -o built.gl").exit_status, 0);
  root_.Write(".gemmlogic.yaml", "version: 1\nprofile: 7.2\n");
  root_.Write("other/.gemmlogic.yaml", "version: 1\nprofile: 6.4\n");
  Repository::Commit();
  Expect("select logic --device mi300x", 0, {"profile 7.2\n"});
  Expect("plan HEAD:other --device mi300x", 0, {"profile 6.4\n"});
  Expect("show logic --index 0 --format json", 0, {R"("profile":"7.2")"});
  Expect("coverage other --device mi300x --profile 7.1", 0, {"Profile 7.1\n"});
  Expect("select built.gl --device mi300x", 0, {"profile 2026\n"});
  Expect("diff other logic -m 64", 0, {"Old profile 6.4, new profile 7.2."});
  Expect("diff other logic -m 64 --profile 2024 --new-profile 7.1", 0,
         {"Old profile 2024, new profile 7.1."});
  root_.Write(".gemmlogic.yaml", "version: 1\nkernels: nowhere\n");
  Expect("select logic --device mi300x", 2, {"nowhere"});
  Expect("select logic --device mi300x --kernels other", 0, {"profile 2026\n"});
}

TEST_F(Following, TheLaterOfASwitchAndItsPartWins) {
  root_.Write("a.yaml", grid_);
  Expect("select a.yaml --device mi300x --behavior work-item-limit=off,launch-limits=on", 0,
         {"profile 2026\n"});
  Expect("select a.yaml --device mi300x --behavior launch-limits=on,work-item-limit=off", 0,
         {"profile 2026 work-item-limit=off\n"});
}

TEST_F(Following, VariablesComeFromTheOptionAndFromEachLine) {
  const LogicText other = {.solutions = {Tile(64, 32)}};
  root_.Write("old/a.yaml", grid_);
  root_.Write("new/a.yaml", grid_);
  root_.Write("new/b.yaml",
              absl::StrReplaceAll(other.ToString(), {{"DeviceEfficiency", "ExperimentalStreamK"}}));
  const std::string lines =
      R"({"device": "mi300x", "m": 64, "n": 64, "k": 64})"
      "\n"
      R"({"device": "mi300x", "m": 64, "n": 64, "k": 64, "env": {"TENSILE_SOLUTION_SELECTION_METHOD": 0}})";
  const std::string rest = " --shapes - --profile 6.4 --env TENSILE_SOLUTION_SELECTION_METHOD=2";
  Expect("select new" + rest, 0, {"METHOD=2\n  1. 64x32x32", "METHOD=0\n  1. 128x128x32"}, lines);
  Expect("plan new --format json" + rest, 0,
         {R"(METHOD":2},"solution":{"file":"b.yaml")", R"(METHOD":0},"solution":{"file":"a.yaml")"},
         lines);
  Expect("coverage new" + rest, 0, {"METHOD=2\nSome problems have", "Distinct kernels: 2"}, lines);
  Expect("diff old new" + rest, 0,
         {"1 of 2 problems compared: 1 changed", "METHOD=2.", "METHOD=0."}, lines);
  Expect("select new --device mi300x --env TENSILE_DB=1", 2, {"does not model", "TENSILE_DB"});
  Expect("select new --shapes -", 2, {"<stdin>:1: ", "does not model", "TENSILE_DB"},
         R"({"device": "mi300x", "m": 1, "n": 1, "k": 1, "env": {"TENSILE_DB": 1}})");
}

TEST_F(Following, AnEmptyRankedAnswerFallsBack) {
  const LogicText exact = {.library_type = "Equality",
                           .solutions = {Tile(128, 128), Tile(64, 64)},
                           .rows = {{{128, 128, 1, 128}, 0}, {{256, 256, 1, 256}, 1}}};
  root_.Write("a.yaml", exact.ToString());
  const std::string rest = " a.yaml --device mi300x -m 96";
  constexpr char kPool[] = "an arbitrary solution that accepts the problem, from a pool of 2";
  Expect("select" + rest, 0, {kPool, "  fallback: "});
  Expect("select --format json" + rest, 0, {R"("top":[],"fallback":{"file")", R"("pool_size":2)"});
  Expect("select --format csv" + rest, 0, {"96,128,128,1,,a.yaml,", ",arbitrary,2,,0,"});
  Expect("plan" + rest, 0, {kPool, "kernel 1: "});
  Expect("plan --format json" + rest, 0, {kPool, R"("kernels":[{)"});
  Expect("run --backend cpu --verify" + rest, 0, {kPool, "verified"});
  Expect("coverage" + rest, 0, {kPool, "arbitrary fallback  1"});
  Expect("coverage --format json" + rest, 0,
         {kPool, R"("miss":{"problems":1,)", R"("fallback":{"problems":1,)"});
  Expect("select -r f32_r" + rest, 1, {"no solution"});
  EXPECT_FALSE(Contains(Run("select a.yaml --device mi300x --format json").out, R"("fallback")"));
}

TEST_F(Following, DiffComparesPoolsWhereNothingIsRanked) {
  root_.Write("grid/a.yaml", grid_);
  LogicText pool = {.library_type = "FreeSize", .solutions = {Tile(128, 128), Tile(64, 64)}};
  root_.Write("pool/a.yaml", pool.ToString());
  std::swap(pool.solutions[0], pool.solutions[1]);
  root_.Write("swapped/b.yaml", pool.ToString());
  pool.solutions.push_back(Tile(32, 32));
  root_.Write("larger/a.yaml", pool.ToString());
  pool.problem_type["TransposeA"] = "true";
  root_.Write("none/a.yaml", pool.ToString());
  Expect("diff grid pool --device mi300x --fail-on lost", 1,
         {"Lost: ", "GridBased -> fallback", "arbitrary"});
  for (const char* format : {"json", "markdown", "html"}) {
    Expect(absl::StrCat("diff grid pool -m 64 --format ", format), 0, {"an arbitrary solution"});
  }
  Expect("diff pool swapped --fail-on changed", 0, {"No selection changed"});
  Expect("diff pool larger --device mi300x --fail-on changed", 1, {"fallback -> fallback"});
  Expect("diff pool none --device mi300x --fail-on lost", 1, {"fallback -> none"});
}

TEST_F(Following, AFileForAnUnknownTargetIsLeftOutWithANote) {
  root_.Write("old/a.yaml", grid_);
  root_.Write("new/a.yaml", grid_);
  root_.Write("new/b.yaml", LogicText{.architecture = "gfx9999"}.ToString());
  Expect("select new --device mi300x", 0, {"note: new/b.yaml:", "the file is left out"});
  EXPECT_TRUE(Contains(Run("diff old new").out, "Not compared on the new side: new/b.yaml:"));
}

TEST_F(Following, ASteppingHasTheLogicOfItsSchedule) {
  const std::string logic = LogicText{.mapping_layout = true, .architecture = "gfx1250"}.ToString();
  root_.Write("gfx1250/a.yaml", logic);
  root_.Write("gfx1250v0/a.yaml",
              absl::StrReplaceAll(logic, {{"ScheduleName: ", "ScheduleName: gfx1250v0 # not "}}));
  for (const std::string target : {"gfx1250", "gfx1250v0"}) {
    const std::string out = Run("select . --all --device " + target).out;
    EXPECT_TRUE(Contains(out, target + "/a.yaml#0"));
    EXPECT_FALSE(Contains(out, "  2. "));
  }
}

TEST_F(Following, FlagsTakeTheBenchmarksValues) {
  root_.Write("a.yaml", grid_);
  Expect("select a.yaml --device mi300x --scaleC 1 --format json", 1, {R"("scaleC":true)"});
  Expect("select --device mi300x --scaleD 0 --bias_vector false a.yaml", 0, {"NN f16_r on"});
  Expect("select --device mi300x --bias_vector a.yaml", 1, {"+bias"});
}

TEST_F(Following, YesAndNoAreBooleans) {
  const std::string line = "select a.yaml --device mi300x --format json";
  root_.Write("a.yaml", grid_);
  const std::string usual = Run(line).out;
  EXPECT_TRUE(Contains(usual, R"("top":[{)"));
  // An anchor sends the file to yaml-cpp.
  for (const char* yes : {": Yes", ": &anchor yes"}) {
    const std::string text = absl::StrReplaceAll(grid_, {{": true", yes}, {": false", ": no"}});
    ASSERT_NE(text, grid_);
    root_.Write("a.yaml", text);
    EXPECT_EQ(Run(line).out, usual);
  }
}

TEST_F(Following, AGitLfsPointerIsNamed) {
  constexpr char kPointer[] =
      "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n";
  for (const char* name : {"a.yaml", "built.gl", "TensileLibrary_lazy_gfx942.dat"}) {
    root_.Write(name, kPointer);
    Expect(absl::StrCat("select --device mi300x ", name), 2, {name, "a Git LFS pointer"});
  }
  root_.Write("kernels/Mine.s", kPointer);
  root_.Write(
      "b.yaml",
      LogicText{.solutions = {Tile(128, 128, 32, {{"CustomKernelName", "Mine"}})}}.ToString());
  Expect("select b.yaml --device mi300x --kernels kernels", 2,
         {"Mine.s: this is a Git LFS pointer"});
}

}  // namespace
}  // namespace gemmlogic::test
