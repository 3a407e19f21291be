#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/trace.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

Selector On(const Library& library, absl::string_view device = "mi300x",
            const BindOptions& options = {}) {
  return Must(library.Bind(Must(ParseDevice(device)), options));
}

// Returns the file and position of each, as "0#2 1#0".
std::string Names(absl::Span<const Choice> choices) {
  return absl::StrJoin(choices, " ", [](std::string* out, const Choice& choice) {
    absl::StrAppend(out, choice.solution.file().substr(0, 1), "#", choice.solution.position());
  });
}

std::string Top(const Selector& selector, const Problem& problem, size_t count = 1) {
  std::vector<Choice> choices(count);
  choices.resize(Must(selector.Top(problem, absl::MakeSpan(choices))));
  return Names(choices);
}

// Returns a grid with a solution of its own for each row.
LogicText Grid(const std::vector<std::vector<int64_t>>& sizes) {
  LogicText file = {.solutions = {}, .rows = {}};
  for (const std::vector<int64_t>& size : sizes) {
    file.rows.push_back({size, static_cast<int64_t>(file.solutions.size())});
    file.solutions.push_back(Tile(64, 64));
  }
  return file;
}

const Settings kNeverPasses = Tile(64, 64, 32, {{"WorkGroupMappingXCC", "3"}});

TEST(Select, AsksHardwareRowsFromTheMostParticular) {
  const auto gfx950 = [](int cu_count, const char* devices) {
    return LogicText{.architecture = "gfx950", .cu_count = cu_count, .device_names = devices};
  };
  const std::vector<LogicText> files = {{.architecture = "fallback"},
                                        gfx950(0, "[Device 0049]"),
                                        gfx950(0, "[Device 75a0]"),
                                        gfx950(128, "[Device 75a0]"),
                                        gfx950(0, "[Device 75a8, Device 75a3]"),
                                        gfx950(0, "[Device 75a8]"),
                                        {}};
  const Library library = BuildFrom(files);
  EXPECT_EQ(Top(On(library, "mi350p"), {}, 9), "5#0 4#0 3#0 2#0 1#0 0#0");
  EXPECT_EQ(Top(On(library, "mi350x"), {}, 9), "2#0 1#0 0#0");
  EXPECT_EQ(Top(On(library, "gfx950,chip=1234"), {}, 9), "1#0 0#0");
  EXPECT_EQ(Top(On(BuildFrom(files, Profile2024()), "mi350x-dpx"), {}), "3#0");
}

TEST(Select, AsksShorterGroupNamesFirstAndThenLibraryTypesInOrder) {
  const Library library =
      BuildFrom({{.problem_type = {{"UseBias", "1"}}},
                 {.library_type = "FreeSize"},
                 {},
                 {.library_type = "Range", .rows = {{{1, -1, 1, -1, 1, 1, -1, -1}, 0}}},
                 {.library_type = "Equality"}});
  EXPECT_EQ(Top(On(library), {}, 9), "4#0 3#0 2#0 0#0");
  EXPECT_EQ(Top(On(library), {.bias_vector = true}, 9), "0#0");
  EXPECT_EQ(Names(Must(On(library).All({}))), "0#0 1#0 2#0 3#0 4#0");
}

TEST(Select, RowsNamePositionsAndUnusedSolutionsAreOutOfThePool) {
  const Library library = BuildFrom({{.solutions = {Tile(64, 64, 32, {{"SolutionIndex", "1"}}),
                                                    Tile(32, 32, 32, {{"SolutionIndex", "0"}})}}});
  EXPECT_EQ(Must(On(library).Best({}))->solution.index(), 1);
  EXPECT_EQ(Names(Must(On(library).All({}))), "0#0");
}

TEST(Select, EqualityAndRangeTryOneRowOnly) {
  LogicText file = {.library_type = "Equality",
                    .solutions = {Tile(64, 64), kNeverPasses, Tile(32, 32)},
                    .rows = {{{8, 8, 1, 8}, 0, "1"},
                             {{8, 8, 1, 8}, 1, "2"},
                             {{9, 8, 1, 8}, 0, "1"},
                             {{9, 8, 1, 8}, 2, "2"}}};
  EXPECT_EQ(Top(On(BuildFrom({file})), {8, 8, 8}), "");
  EXPECT_EQ(Top(On(BuildFrom({file})), {9, 8, 8}, 3), "0#2");
  EXPECT_EQ(Top(On(BuildFrom({file})), {10, 8, 8}), "");
  file.library_type = "Range";
  file.rows = {{{5, -1, 1, 9, 1, 1, 1, -1}, 0}, {{1, 6, 1, 9, 1, 1, 1, -1}, 1}};
  EXPECT_EQ(Top(On(BuildFrom({file})), {6, 9, 8}), "");
  EXPECT_EQ(Top(On(BuildFrom({file})), {7, 9, 8}), "0#0");
  EXPECT_EQ(Top(On(BuildFrom({file})), {7, 10, 8}), "");
}

TEST(Select, AGridRoundsUpAndWidensInATriangle) {
  const Selector grid = On(BuildFrom({Grid({{64, 64, 1, 64},
                                            {64, 512, 1, 64},
                                            {256, 64, 1, 64},
                                            {256, 128, 1, 64},
                                            {256, 512, 1, 64},
                                            {999, 64, 1, 64}})}));
  EXPECT_EQ(Top(grid, {65, 65}), "0#3");
  EXPECT_EQ(Top(grid, {5000, 5000}), "0#5");
  EXPECT_EQ(Top(grid, {65, 1}, 3), "0#2 0#3 0#5");
  EXPECT_EQ(Top(grid, {999, 1}, 3), "0#5 0#4 0#3");
}

TEST(Select, TheProfilesMeasureKDifferently) {
  const LogicText file = Grid({{128, 128, 1, 100}, {128, 128, 1, 300}});
  EXPECT_EQ(Top(On(BuildFrom({file})), {.k = 199}), "0#0");
  EXPECT_EQ(Top(On(BuildFrom({file})), {.k = 200}), "0#1");
  EXPECT_EQ(Top(On(BuildFrom({file}, Profile2024())), {.k = 199}), "0#1");
  EXPECT_EQ(Top(On(BuildFrom({file}), "mi300x", {GridSearch::kKdTree}), {.k = 200}), "0#0");
}

TEST(Select, ABatchIsFoldedUnlessARowIsTunedForOne) {
  const LogicText file =
      Grid({{64, 64, 1, 64}, {64, 64, 8, 64}, {128, 64, 1, 64}, {512, 64, 1, 64}});
  EXPECT_EQ(Top(On(BuildFrom({file})), {64, 32, 64, 4}), "0#1");
  EXPECT_EQ(Top(On(BuildFrom({file})), {128, 32, 64, 4}), "0#3");
  EXPECT_EQ(Top(On(BuildFrom({file}, Profile2024())), {64, 32, 64, 4}), "0#3");
}

TEST(Select, TheKdTreeSkipsEmptyCellsAndIn2026FallsBack) {
  LogicText file = Grid({{64, 64, 4, 64}, {256, 256, 1, 64}, {512, 512, 1, 64}});
  file.use_kd_tree = true;
  EXPECT_EQ(Top(On(BuildFrom({file})), {64, 64}, 2), "0#1");
  EXPECT_EQ(Top(On(BuildFrom({file}), "mi300x", {GridSearch::kBinary}), {64, 64}, 2), "0#0 0#1");
  file.solutions[1] = kNeverPasses;
  EXPECT_EQ(Top(On(BuildFrom({file})), {256, 256}), "0#2");
  EXPECT_EQ(Top(On(BuildFrom({file}, Profile2024())), {256, 256}), "");
}

TEST(Select, Xf32IsTriedAgainAsF32) {
  const Library library = BuildFrom(
      {{.problem_type = {
            {"DataType", "0"}, {"DestDataType", "0"}, {"HighPrecisionAccumulate", "false"}}}});
  Problem problem = *PlainProblem(Must(library.Tables())[0].problem_types()[0]);
  EXPECT_FALSE(Must(On(library).Best(problem))->xf32_fallback);
  problem.compute_type = ComputeType::kXf32;
  EXPECT_TRUE(Must(On(library).Best(problem))->xf32_fallback);
  EXPECT_EQ(Names(Must(On(library).All(problem))), "");
}

TEST(Select, EightBitFloatsAreOneFamilyIn2024) {
  const LogicText fnuz = {.problem_type = {{"DataType", "13"}}};
  const Problem ocp = {.a_type = DataType::kF8, .b_type = DataType::kBf8};
  EXPECT_EQ(Top(On(BuildFrom({fnuz})), ocp), "");
  EXPECT_EQ(Top(On(BuildFrom({fnuz})), {.a_type = DataType::kF8Fnuz, .b_type = DataType::kBf8Fnuz}),
            "0#0");
  EXPECT_EQ(Top(On(BuildFrom({fnuz}, Profile2024())), ocp), "0#0");
}

TEST(Select, TheMi300aRuleAdmitsXcc8AndThePoolAlwaysDid) {
  const Library library =
      BuildFrom({{.solutions = {Tile(64, 64, 32, {{"WorkGroupMappingXCC", "8"}})}}});
  EXPECT_TRUE(Must(On(library, "mi300a").Best({}))->cu_fallback);
  EXPECT_FALSE(Must(On(library, "mi300x").Best({}))->cu_fallback);
  EXPECT_EQ(Top(On(library, "mi300x-cpx"), {}), "");

  const Selector before =
      On(library, "mi300a", {.behavior = Behavior().With(Switch::kMi300aXcc, false)});
  Trace trace;
  Choice choice;
  EXPECT_EQ(Must(before.Top({}, {&choice, 1}, &trace)), 0);
  EXPECT_EQ(Describe(trace.rows.at(0).tables.at(0).candidates.at(0).rejection),
            "228 CUs is not a multiple of WorkGroupMappingXCC 8");
  EXPECT_EQ(Names(Must(before.All({}))), "0#0");
}

struct PredicateCase {
  Settings type;
  Settings solution;
  Problem passes;
  Problem fails;
  const char* message;
  Behavior behavior = {};
};

// Each pair of problems stands on the two sides of the predicate's edge.
TEST(Predicates, HoldUpToTheirEdge) {
  using enum DataType;
  const Settings split = {{"GlobalSplitU", "4"}};
  const Settings single_kernel = {{"GlobalSplitU", "2"},
                                  {"GlobalSplitUAlgorithm", "MultipleBufferSingleKernel"}};
  const Settings activation = {{"Activation", "true"}, {"ActivationType", "hipblaslt_all"}};
  const Settings mx = {{"DataType", "F4"}, {"MXBlockA", "32"}, {"MXBlockB", "32"}};
  const auto f4 = [](ScaleMode scale) {
    return Problem{.a_type = kF4, .b_type = kF4, .scale_a = scale, .scale_b = scale};
  };
  const PredicateCase cases[] = {
      {{}, {}, {}, {.transpose_a = Transpose::kTranspose}, "the problem is TN, the kernel NN"},
      {{}, {}, {}, {.c_type = kF32}, "C is f32_r"},
      {{}, {}, {}, {.amax_d = true}, "has an amax output"},
      {{}, {}, {}, {.swizzle_b = true}, "has a swizzled"},
      {{{"UseScaleAB", "Scalar"}},
       {},
       {.scale_b = ScaleMode::kScalar},
       {.scale_a = ScaleMode::kVector},
       "have vector scales"},
      {{{"UseBias", "1"}},
       {},
       {.bias_type = kF32, .bias_vector = true},
       {.bias_type = kBf16, .bias_vector = true},
       "takes f32_r or f16_r"},
      {activation,
       {},
       {.activation = Activation::kGelu},
       {.activation = Activation::kSwish},
       "activation function",
       Profile2024()},
      {mx, {}, f4(ScaleMode::kBlock32E8), f4(ScaleMode::kBlock16E8), "blocks have 16 elements"},
      {mx, {}, f4(ScaleMode::kBlock32E8), f4(ScaleMode::kBlock32F8), "block scales are f8_r"},
      {{{"DataTypeA", "F8"}, {"MacDataTypeA", "F8"}, {"DataType", "F6"}},
       {},
       {.a_type = kF8, .b_type = kF6},
       {.a_type = kF6, .b_type = kF6},
       "A is f6_r"},
      {{}, {{"AssertFree0ElementMultiple", "3"}}, {.m = 6}, {.m = 7}, "M = 7 is not a multiple"},
      {{}, {{"AssertFree1ElementMultiple", "8"}}, {.n = 8}, {.n = 12}, "N = 12 is not a multiple"},
      {{},
       {{"AssertSummationElementMultiple", "8"}},
       {.k = 0},
       {.k = 9},
       "K = 9 is not a multiple"},
      {{}, {{"GlobalReadVectorWidthA", "8"}}, {.m = 8}, {.m = 7}, "less than one read of A"},
      {{}, {{"AssertSizeLessThan", "{1: 5}"}}, {.n = 4}, {.n = 5}, "N = 5 is not less than 5"},
      {{}, {{"AssertStrideBEqual", "{0: 1, 1: 256}"}}, {.ldb = 256}, {}, "a stride of B = 128"},
      {{}, {{"AssertAIGreaterThanEqual", "32"}}, {}, {.k = 120}, "flops per byte = 31"},
      {{},
       {{"ReuseAcrossPersistent", "1"}, {"_RAPNumResidentKTiles", "4"}},
       {.m = 64},
       {.m = 64, .k = 160},
       "not at most 128"},
      {{}, split, {.k = 128}, {.k = 127}, "less than the 128"},
      {{}, {}, {.lda = (1 << 26) - 1}, {.lda = 1 << 26}, "a tile of A spans 4294967296"},
      {{}, {}, {.ldb = (1 << 25) - 1}, {.ldb = 1 << 25}, "a tile of B spans 4294967296"},
      {{{"DestDataType", "0"}},
       {},
       {.ldc = (1 << 24) - 1, .c_type = kF32, .d_type = kF32},
       {.ldc = 1 << 24, .c_type = kF32, .d_type = kF32},
       "a tile of C spans 4294967296"},
      {{}, {}, {.n = 1, .ldd = 1 << 25}, {.ldd = 1 << 25}, "a tile of D spans"},
      {{},
       {},
       {.n = 1, .ldd = (1 << 25) - 1},
       {.n = 1, .ldd = 1 << 25},
       "a tile of D spans",
       Profile2024()},
      {{},
       single_kernel,
       {64, 163840, 64},
       {64, 163841, 64},
       "40976 synchronizer slots",
       Profile2024()},
      {{},
       single_kernel,
       {.m = 1, .n = 1, .k = 64, .batch = 25600, .workspace = 1 << 30},
       {1, 1, 64, 25601},
       "6553856 synchronizer slots"},
      {{}, {}, {1, 1, 1, (1 << 24) - 1}, {1, 1, 1, 1 << 24}, "4294967296 work-items"},
      {{},
       split,
       {.m = 1, .n = 1, .batch = 1 << 22, .workspace = UINT64_MAX},
       {1, 1, 128, (1 << 22) + 1},
       "16777220 workgroups"},
      {{}, split, {2048, 4096}, {2049, 4096}, "that upstream allows"},
      {{},
       split,
       {.m = 1, .n = 1, .workspace = 65536},
       {.m = 1, .n = 1, .workspace = 65535},
       "needs 65536 bytes"},
      {{},
       split,
       {.m = 1, .n = 1, .workspace = 16},
       {.m = 1, .n = 1, .workspace = 15},
       "needs 16 bytes",
       Profile2024()}};
  for (const PredicateCase& each : cases) {
    const Library library =
        BuildFrom({{.problem_type = each.type, .solutions = {Tile(64, 64, 32, each.solution)}}},
                  each.behavior);
    const Solution solution = Must(library.FindAt("0.yaml", 0));
    EXPECT_EQ(Describe(Must(On(library).Check(solution, each.passes))), "accepted") << each.message;
    EXPECT_TRUE(Contains(Describe(Must(On(library).Check(solution, each.fails))), each.message));
  }
}

TEST(Predicates, ADynamicQueueNeedsAllEightXcds) {
  const Library library = BuildFrom({{.solutions = {Tile(64, 64, 32, {{"StreamK", "4"}})}}});
  EXPECT_EQ(Top(On(library, "mi300x"), {}), "0#0");
  EXPECT_EQ(Top(On(library, "mi300a"), {}), "");
}

TEST(Select, RefusesWhatItCannotAnswer) {
  const Library library = BuildFrom({{}});
  EXPECT_TRUE(FailsWith(On(library).Best({.m = -1}).status(), "m is -1"));
  EXPECT_TRUE(FailsWith(On(library).Best({.a_type = static_cast<DataType>(200)}).status(),
                        "no known value"));
  EXPECT_TRUE(FailsWith(library.Bind({}).status(), "needs a target"));
  EXPECT_TRUE(
      FailsWith(library.Bind(Must(ParseDevice("mi300x")), {.behavior = Profile2024()}).status(),
                "compile it again"));
}

TEST(Select, ServesTheDevicesThatRecentFilesAreFor) {
  GEMMLOGIC_NEEDS_DATA();
  const Library library = Must(BuildLibrary(*Must(OpenFolder(DataPath("logic-2026"))), {}));
  // Whether the first row of the file whose path has `part` is answered from that file.
  const auto serves = [&](absl::string_view part, absl::string_view device, int64_t n = 0) {
    for (const Table& table : Must(library.Tables())) {
      if (!Contains(table.solution(0).file(), part)) continue;
      Problem problem = *PlainProblem(table.problem_types()[0]);
      const SizeKey size = table.row(0).size;
      std::tie(problem.m, problem.n, problem.batch, problem.k) =
          std::tuple(size[0], n != 0 ? n : size[1], size[2], size[3]);
      const std::optional<Choice> choice = Must(On(library, device).Best(problem));
      return choice && choice->solution.table() == table;
    }
    Fail(absl::NotFoundError(part));
  };
  EXPECT_TRUE(serves("228cu", "mi300a"));
  EXPECT_FALSE(serves("228cu", "mi300x"));
  EXPECT_TRUE(serves("128cu", "gfx950,cu=128,chip=75a0"));
  EXPECT_TRUE(serves("128cu", "gfx950,cu=128,chip=75a8"));
  EXPECT_FALSE(serves("128cu", "gfx950,cu=256"));
  EXPECT_TRUE(serves("id75a3", "mi355x"));
  EXPECT_FALSE(serves("id75a3", "mi350x"));
  for (int64_t n = 1; n <= 5; ++n) EXPECT_EQ(serves("Range", "mi350x", n), n <= 4) << n;
  EXPECT_TRUE(serves("F4BS", "gfx1250"));
  EXPECT_TRUE(serves("strict", "gfx1250-strict"));
  EXPECT_FALSE(serves("strict", "gfx1250"));
}

}  // namespace
}  // namespace gemmlogic::test
