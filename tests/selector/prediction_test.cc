#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/limits.h"
#include "selector/prediction_support.h"

namespace gemmlogic::test {
namespace {

TEST(Prediction, TheTileSuitsTheProblem) {
  const Library library =
      Predicting({Tile(32, 32, 64), Tile(256, 256, 32), Tile(256, 32, 32), Tile(32, 256, 32)});
  EXPECT_EQ(Ranked(library, {.m = 200, .n = 200, .k = 500}).front(), 0);
  EXPECT_EQ(Ranked(library, {.m = 16000, .n = 16000, .k = 4000}).front(), 1);
  EXPECT_EQ(Ranked(library, {.m = 300000, .n = 32, .k = 4000}).front(), 2);
  EXPECT_EQ(Ranked(library, {.m = 32, .n = 300000, .k = 4000}).front(), 3);
}

TEST(Prediction, PredicatesComeFirst) {
  const Library library =
      Predicting({Tile(32, 32), Tile(256, 256, 32, {{"AssertFree0ElementMultiple", "8"}})});
  EXPECT_EQ(Ranked(library, {.m = 16000, .n = 16000, .k = 4000}), (Positions{1, 0}));
  EXPECT_EQ(Ranked(library, {.m = 16001, .n = 16000, .k = 4000}), Positions{0});
}

TEST(Prediction, KernelsThatAreRuledOutCountOnlyIfAllAre) {
  const Library library = Predicting({Tile(64, 64), Tile(128, 128), Tile(96, 96)});
  // One tile has to cover each of many small GEMMs. Where none does, the densest comes first.
  EXPECT_EQ(Ranked(library, {.m = 100, .n = 100, .batch = 50}), Positions{1});
  EXPECT_EQ(Ranked(library, {.m = 200, .n = 200, .batch = 50}), (Positions{1, 2, 0}));
}

TEST(Prediction, OnlyAWideOperandPassesTheCachesBy) {
  const Library library = Predicting({Tile(64, 64, 64), Tile(64, 64, 64, {{"NonTemporalB", "4"}})});
  EXPECT_EQ(Ranked(library, {.m = 100, .n = 600, .k = 1024}), Positions{1});
  EXPECT_EQ(Ranked(library, {.m = 100, .n = 599, .k = 1024}), Positions{0});
  EXPECT_EQ(Ranked(library, {.m = 100, .n = 600, .k = 1000}), Positions{0});
}

TEST(Prediction, TiesGoToTheLargerMAndThenToTheEarlier) {
  const Library library = Predicting({Tile(192, 256, 64), Tile(256, 192, 64), Tile(256, 192, 64)});
  EXPECT_EQ(Ranked(library, {.m = 15360, .n = 15360, .k = 16384}), (Positions{1, 2, 0}));
}

TEST(Prediction, TheBestIsFoundAmongMoreThanAQueryCanAskFor) {
  constexpr uint32_t kBest = 2 * limits::kTop + 20;  // It is beyond the remembered estimates too.
  std::vector<Settings> solutions(kBest + 30, Tile(32, 32));
  solutions[kBest] = Tile(256, 256);
  EXPECT_EQ(Ranked(Predicting(solutions), {.m = 16000, .n = 16000, .k = 4000}, 3),
            (Positions{kBest, 0, 1}));
}

TEST(Prediction, AnyProblemOnAnyPartitionGetsAConsistentRanking) {
  const Settings unchecked = {{"BufferLoad", "false"}, {"BufferStore", "false"}};
  std::vector<Settings> solutions;
  for (const int m : {32, 96, 256}) {
    for (const int n : {32, 160}) {
      for (const char* hint : {"NonTemporalA", "NonTemporalB", "NonTemporalC"}) {
        solutions.push_back(Tile(m, n, 64, unchecked));
        solutions.back()[hint] = "4";
      }
    }
  }
  const Library libraries[] = {Predicting(solutions, "7.1", "gfx950"),
                               Predicting(solutions, "7.2", "gfx950"),
                               Predicting(solutions, "2026", "gfx950")};
  std::mt19937_64 random(1);
  const auto size = [&](int bits) {
    return static_cast<int64_t>(random() % ((uint64_t{1} << random() % bits) + 1));
  };
  int answered = 0;
  for (int round = 0; round < 3000; ++round) {
    const Library& library = libraries[round % 3];
    const int bits = round % 10 == 0 ? 41 : 15;
    const Problem problem = {
        .m = size(bits), .n = size(bits), .k = size(bits) / 64 * 64, .batch = 1 + size(4)};
    const std::string device =
        absl::StrCat("gfx950,cu=", 1 + random() % 600, ",xcd=", 1 + random() % 12);
    const Positions all = Ranked(library, problem, solutions.size(), device);
    if (all.empty()) continue;
    ++answered;
    ASSERT_EQ(std::set(all.begin(), all.end()).size(), all.size());
    ASSERT_EQ(Ranked(library, problem, 1, device), Positions{all.front()});
  }
  EXPECT_GT(answered, 2000);
}

}  // namespace
}  // namespace gemmlogic::test
