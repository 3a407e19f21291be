#include <cstdint>
#include <vector>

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

}  // namespace
}  // namespace gemmlogic::test
