// How ROCm 7.1 and 7.2 rank Prediction tables. Every expected figure and order of tiles is what the
// release's own Origami gives for a device with the nominal facts.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/selector/installed_builder.h"
#include "gemmlogic/selector/trace.h"
#include "nlohmann/json.hpp"
#include "query/prediction/latency_model.h"
#include "selector/prediction_support.h"

namespace gemmlogic::test {
namespace {

struct LatencyCase {
  const char* name;
  const char* device;
  Problem problem;
  std::array<int32_t, 3> tile;
  std::array<int16_t, 4> instruction;
  double cycles_71;
  double cycles_72;
};

double CyclesUnder(absl::string_view release, const LatencyCase& example) {
  const KernelSpec spec = {.macro_tile_m = example.tile[0],
                           .macro_tile_n = example.tile[1],
                           .depth_u = example.tile[2],
                           .occupancy = 2,
                           .workgroup_mapping = 8,
                           .matrix_instruction = example.instruction};
  const Query query(example.problem, Must(ParseDevice(example.device)),
                    Must(Behavior::Profile(release)));
  return prediction::LatencyModel(query).Cycles(spec);
}

TEST(PredictionIn7, GivesUpstreamsLatencies) {
  using enum DataType;
  constexpr Transpose kT = Transpose::kTranspose;
  // clang-format off
  const LatencyCase examples[] = {
      {"square", "mi300x", {.m = 4096, .n = 4096, .k = 4096},
       {128, 128, 64}, {16, 16, 16, 1}, 296514.10029176471, 473529.98353317648},
      {"ragged", "mi300a", {.m = 1000, .n = 3000, .k = 777, .transpose_b = kT},
       {96, 160, 32}, {32, 32, 8, 1}, 58511.808395923013, 35608.064657492076},
      {"split in K", "mi300x", {.m = 256, .n = 128, .k = 65536, .transpose_a = kT},
       {64, 64, 128}, {16, 16, 16, 1}, 80884.500564705886, 62735.825661153278},
      {"no K", "mi300x", {.m = 1024, .n = 1024, .k = 0},
       {128, 128, 64}, {16, 16, 16, 1}, 838104.03749647073, 6779.5961662745103},
      {"batched", "gfx90a,cu=104", {.m = 500, .n = 300, .k = 96, .batch = 40, .transpose_a = kT, .transpose_b = kT},
       {96, 64, 32}, {32, 32, 8, 1}, 615357.82958887855, 257589.1422344505},
      {"a shunned tile on a partition", "gfx942,cu=38", {.m = 2048, .n = 2048, .k = 512},
       {64, 32, 32}, {16, 16, 16, 1}, 342572.02534588234, 6378113.5086315796},
      {"emulated xf32", "gfx950", {.m = 8192, .n = 8192, .k = 8192, .transpose_a = kT, .a_type = kF32, .b_type = kF32,
                                   .c_type = kF32, .d_type = kF32, .compute_type = ComputeType::kXf32},
       {256, 256, 32}, {16, 16, 32, 1}, 1283907.8883388238, 1535555.7547449726},
      {"f8, which 7.2 mistakes", "gfx950", {.m = 8192, .n = 8192, .k = 8192, .transpose_a = kT, .a_type = kF8, .b_type = kF8},
       {256, 256, 128}, {32, 32, 64, 1}, 420905.51166494121, 773043.11446086271},
  };
  // clang-format on
  for (const LatencyCase& example : examples) {
    EXPECT_DOUBLE_EQ(CyclesUnder("7.1", example), example.cycles_71) << example.name;
    EXPECT_DOUBLE_EQ(CyclesUnder("7.2", example), example.cycles_72) << example.name;
  }
}

TEST(PredictionIn7, KeepsWhatItRulesOutAtTheEndButDropsWhatExceedsTheLds) {
  for (const char* release : {"7.1", "7.2"}) {
    const Library library =
        Predicting({Tile(64, 64), Tile(128, 128), Tile(96, 96), Tile(256, 256, 128)}, release);
    EXPECT_EQ(Ranked(library, {.m = 100, .n = 100, .batch = 50}), (Positions{1, 0, 2})) << release;
  }
}

TEST(PredictionIn7, Only72MindsHintsAndOnlyWithoutABatch) {
  const std::vector<Settings> solutions = {Tile(64, 64, 64),
                                           Tile(64, 64, 64, {{"NonTemporalB", "4"}})};
  const Problem wide = {.m = 100, .n = 600, .k = 1024};
  EXPECT_EQ(Ranked(Predicting(solutions, "7.1"), wide), (Positions{0, 1}));
  EXPECT_EQ(Ranked(Predicting(solutions, "7.2"), wide), (Positions{1, 0}));
  EXPECT_EQ(Ranked(Predicting(solutions, "7.2"), {.m = 100, .n = 600, .k = 1024, .batch = 2}),
            (Positions{0, 1}));
}

TEST(PredictionIn7, Only72BreaksATieByTheLargerM) {
  const Settings in_eights = {{"WorkGroupMapping", "8"}};
  const std::vector<Settings> solutions = {Tile(192, 256, 64, in_eights),
                                           Tile(256, 192, 64, in_eights)};
  const Problem square = {.m = 15360, .n = 15360, .k = 16384};
  EXPECT_EQ(Ranked(Predicting(solutions, "7.1"), square), (Positions{0, 1}));
  EXPECT_EQ(Ranked(Predicting(solutions, "7.2"), square), (Positions{1, 0}));
}

TEST(PredictionIn7, AKernelThatFailsAPredicateStillSetsThePace) {
  const Problem problem = {.m = 3801, .n = 8000, .k = 4096};
  std::vector<Settings> solutions = {Tile(128, 192, 64), Tile(256, 128, 64)};
  // The first is the faster, but the second is within 1% of it and denser.
  EXPECT_EQ(Ranked(Predicting(solutions, "7.2"), problem), (Positions{1, 0}));
  solutions.push_back(Tile(192, 192, 64, {{"AssertFree0ElementMultiple", "8"}}));
  EXPECT_EQ(Ranked(Predicting(solutions, "7.2"), problem), (Positions{0, 1}));
}

TEST(PredictionIn7, ATraceListsOnlyWhatIsTurnedDownAheadOfTheAnswer) {
  const Settings fussy = {{"AssertFree0ElementMultiple", "8"}};
  const Library library =
      Predicting({Tile(32, 32, 64, fussy), Tile(96, 96, 64), Tile(192, 192, 64, fussy)}, "7.2");
  Choice best;
  Trace trace;
  Must(Must(library.Bind(Must(ParseDevice("mi300x"))))
           .Top({.m = 3801, .n = 8000, .k = 4096}, {&best, 1}, &trace));
  Positions listed;
  for (const Trace::Candidate& candidate : trace.rows.at(0).tables.at(0).candidates) {
    listed.push_back(candidate.solution.position());
  }
  EXPECT_EQ(listed, (Positions{2, 1}));
}

TEST(PredictionIn7, NeverReachesTheSecondOfTwoKernelsThatLookAlikeToTheModel) {
  for (const char* release : {"7.1", "7.2"}) {
    const Library library =
        Predicting({Tile(64, 64, 32, {{"AssertFree0ElementMultiple", "8"}}), Tile(64, 64),
                    Tile(64, 64, 32, {{"WorkGroupMapping", "3"}})},
                   release);
    Positions reached = Ranked(library, {.m = 1000});
    std::ranges::sort(reached);
    EXPECT_EQ(reached, (Positions{0, 2})) << release;
    EXPECT_EQ(Ranked(library, {.m = 1001}), Positions{2}) << release;
  }
}

TEST(PredictionIn7, GivesEveryRecordedAnswerOf72) {
  GEMMLOGIC_NEEDS_DATA();
  constexpr absl::string_view kLibrary = "relabelled-7.2/prediction";
  const Library library =
      Must(BuildInstalledLibrary(DataPath(kLibrary), {.read = {Must(Behavior::Profile("7.2"))}}));
  const std::string text = Must(ReadFile(DataPath("reference-7/select.jsonl")));
  int asked = 0;
  int answered = 0;
  for (const absl::string_view text_line : absl::StrSplit(text, '\n')) {
    if (text_line.find(kLibrary) == text_line.npos) continue;
    const nlohmann::json line = nlohmann::json::parse(text_line);
    const analysis::Shape shape = Must(analysis::ReadShapes("reference", text_line)).at(0);
    const Selector selector = Must(library.Bind(*shape.device));
    const auto indices = [&](size_t count) {
      std::vector<Choice> choices(count);
      choices.resize(Must(selector.Top(shape.problem, absl::MakeSpan(choices))));
      std::vector<int64_t> found(choices.size());
      for (size_t i = 0; i < found.size(); ++i) found[i] = choices[i].solution.index();
      return found;
    };
    auto five = line["top"].get<std::vector<int64_t>>();
    five.resize(line["top_ranked"].get<size_t>());
    std::vector<int64_t> one;
    if (line["top1_ranked"] == 1) one.push_back(line["top1"].get<int64_t>());
    EXPECT_EQ(indices(5), five) << text_line;
    EXPECT_EQ(indices(1), one) << text_line;
    ++asked;
    answered += one.empty() ? 0 : 1;
  }
  EXPECT_GE(asked, 169);
  EXPECT_GE(answered, 153);
}

}  // namespace
}  // namespace gemmlogic::test
