// The shortcuts of a Prediction table, held against the model's estimate of every kernel.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "query/prediction/latency_model.h"
#include "query/prediction/lower_bound.h"
#include "query/prediction/workload.h"
#include "selector/prediction_support.h"

namespace gemmlogic::test {
namespace {

class PredictionShortcut : public testing::Test {
 protected:
  // GEMMLOGIC_ROUNDS makes a longer search.
  static int Rounds(int usual) {
    const char* rounds = std::getenv("GEMMLOGIC_ROUNDS");
    return rounds != nullptr ? std::stoi(rounds) : usual;
  }

  template <typename T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  bool OneIn(int count) { return random_() % count == 0; }

  // Small sizes come as often as large ones, and many end at a tile's edge or just past it.
  int64_t Size(int bits) {
    const auto size = static_cast<int64_t>(1 + random_() % (uint64_t{2} << random_() % bits));
    return OneIn(2) ? size : size / 64 * 64 + OneOf({1, 64});
  }

  Problem AnySizes() {
    const int bits = OneIn(10) ? 39 : 15;
    return {.m = Size(bits),
            .n = Size(bits),
            .k = OneIn(30) ? 0 : Size(17),
            .batch = OneIn(3) ? Size(8) : 1};
  }

  std::string AnyPartOf(const char* target) {
    if (OneIn(2)) return target;
    return absl::StrCat(target, ",cu=", Size(11), ",xcd=", 1 + random_() % 12);
  }

  std::mt19937_64 random_{1};
};

TEST_F(PredictionShortcut, TheModelNeverFallsBelowItsLowerBound) {
  using enum DataType;
  using Instruction = std::array<int16_t, 4>;
  const auto transpose = [&] { return OneOf({Transpose::kNone, Transpose::kTranspose}); };
  const auto side = [&] { return OneOf({1, 16, 32, 48, 64, 96, 160, 192, 256, 256, 512, 4096}); };
  const auto hint = [&] { return static_cast<uint8_t>(OneIn(8) ? 4 : 0); };
  const int rounds = Rounds(3000);
  int close = 0;
  for (int round = 0; round < rounds; ++round) {
    Problem problem = AnySizes();
    problem.transpose_a = transpose();
    problem.transpose_b = transpose();
    problem.a_type = OneOf({kF16, kBf16, kF8, kF6, kF4, kF32, kF32, kF64});
    problem.b_type = OneIn(8) ? kF16 : problem.a_type;
    problem.c_type = problem.d_type = OneOf({kF8, kF16, kF32});
    if (problem.a_type == kF32) {
      problem.compute_type = OneOf({ComputeType::kXf32, ComputeType::kF32Bf16});
    }
    const Device device =
        Must(ParseDevice(AnyPartOf(OneOf({"gfx942", "gfx950", "gfx90a", "gfx1201", "gfx1250"}))));
    const prediction::LatencyModel model(
        Query(problem, device, Must(Behavior::Profile(OneOf({"7.1", "7.2", "2026"})))));
    for (int kernel = 0; kernel < 8; ++kernel) {
      const KernelSpec spec = {
          .macro_tile_m = side(),
          .macro_tile_n = side(),
          .depth_u = OneOf({4, 16, 32, 64, 96, 128}),
          .custom_main_loop = OneIn(8),
          .non_temporal_a = hint(),
          .non_temporal_b = hint(),
          .occupancy = OneOf({1, 2, 5}),
          .workgroup_mapping = OneOf({1, 8}),
          .matrix_instruction =
              OneOf({Instruction{16, 16, 32, 1}, Instruction{32, 32, 8, 1}, Instruction{}})};
      prediction::Quartet quartet = {};
      quartet.Put(0, spec);
      float bounds[prediction::kLanes];
      const double bound = FindLowerBounds(model, prediction::Family(spec), {&quartet, 1}, bounds);
      const double cycles = model.Cycles(spec);
      ASSERT_LE(bound, cycles) << "round " << round;
      close += bound > 0.9 * cycles ? 1 : 0;
    }
  }
  EXPECT_GT(close, rounds / 2);
}

// Returns the order that docs/prediction.md describes, from the cycles of every solution.
Positions PlainRanking(const Selector& selector, const Problem& problem) {
  const Query query = selector.QueryFor(problem);
  const prediction::LatencyModel model(query);
  const bool latest = model.revision() == prediction::Revision::k2026;
  const Table table = Must(selector.Tables()).front();
  const auto accepts = [&](const Solution& solution) {
    return !Must(selector.Check(solution, problem));
  };
  struct Estimated {
    Solution solution;
    double cycles;
    double intensity = 0;
  };
  std::vector<Estimated> all;
  std::set<std::tuple<std::array<int, 3>, int, int, int>> described;
  double fastest = HUGE_VAL;
  for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
    const KernelSpec& spec = table.solution(slot).spec();
    const bool is_first = described
                              .emplace(prediction::TileOf(spec), spec.occupancy,
                                       spec.non_temporal_a, spec.non_temporal_b)
                              .second;
    if (latest ? !accepts(table.solution(slot)) : !is_first || !model.FitsLds(spec)) {
      continue;
    }
    all.push_back({table.solution(slot), model.Cycles(spec)});
    fastest = std::min(fastest, all.back().cycles);
  }
  double densest = 0;
  for (auto& [solution, cycles, intensity] : all) {
    if (cycles != fastest && !((cycles - fastest) / fastest < 0.01)) continue;
    const auto [m, n, k] = prediction::TileOf(solution.spec());
    intensity = 2.0 * m * n * k / (m * k + n * k + m * n);
    densest = std::max(densest, intensity);
  }
  std::ranges::stable_sort(all, {}, [&](const Estimated& each) {
    const auto [m, n, k] = prediction::TileOf(each.solution.spec());
    const bool by_tile =
        each.intensity == densest && model.revision() != prediction::Revision::kRocm71;
    return std::tuple(-each.intensity, by_tile ? std::array{-m, -n, -k} : std::array{0, 0, 0},
                      each.cycles);
  });
  Positions positions;
  for (const auto& [solution, cycles, intensity] : all) {
    if (latest && std::isinf(cycles) && intensity == 0) continue;
    if (accepts(solution)) positions.push_back(solution.position());
  }
  return positions;
}

TEST_F(PredictionShortcut, AnAnswerOfAnyLengthStartsTheWholeRanking) {
  std::vector<Settings> solutions;
  for (int i = 0; i < 60; ++i) {
    const auto side = [&] { return OneOf({32, 64, 96, 256}); };
    Settings& solution = solutions.emplace_back(Tile(side(), side(), OneOf({32, 64, 256})));
    solution["BufferLoad"] = solution["BufferStore"] = "false";
    solution["CUOccupancy"] = OneOf({"1", "1", "2"});
    solution[OneOf({"NonTemporalA", "NonTemporalB"})] = OneIn(4) ? "4" : "0";
    if (OneIn(4)) solution["AssertFree0ElementMultiple"] = "8";
  }
  const int rounds = Rounds(100);
  for (const char* profile : {"7.1", "7.2", "2026"}) {
    const Library library = Predicting(solutions, profile, "gfx950");
    int answered = 0;
    for (int round = 0; round < rounds; ++round) {
      const Problem problem = AnySizes();
      const std::string device = AnyPartOf("gfx950");
      Positions expected = PlainRanking(Must(library.Bind(Must(ParseDevice(device)))), problem);
      answered += expected.empty() ? 0 : 1;
      for (const size_t count : {solutions.size(), 2 + random_() % 6, size_t{1}}) {
        expected.resize(std::min(expected.size(), count));
        ASSERT_EQ(Ranked(library, problem, count, device), expected) << profile << " " << round;
      }
    }
    EXPECT_GT(answered, rounds / 2);
  }
}

}  // namespace
}  // namespace gemmlogic::test
