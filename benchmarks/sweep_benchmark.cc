// Sweeps a million sizes of $GEMMLOGIC_DATA/logic-2024 on one thread, beside asking the selector
// for each size and doing nothing with the answer.
#include <cstdlib>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "gemmlogic/analysis/sweep.h"

namespace gemmlogic::analysis {
namespace {

// The baseline takes only every so many sizes, as it is slow where they fall back.
constexpr uint64_t kBaselineStride = 101;

// The tree has a large grid for the first kind of problem, and only Equality files for the second.
std::vector<FieldSetting> WithGrid() {
  return {{"a_type", "f16_r"}, {"b_type", "f8_r"}, {"compute_type", "f32_f16_r"}};
}
std::vector<FieldSetting> WithoutGrid() { return {{"transA", "T"}}; }

absl::StatusOr<Sweep> OpenMillion(std::vector<FieldSetting> settings) {
  const char* data = std::getenv("GEMMLOGIC_DATA");
  if (data == nullptr) return absl::NotFoundError("GEMMLOGIC_DATA is not set");
  settings.insert(settings.end(), {{"m", "1280"}, {"n", "1:1000000"}, {"k", "8192"}});
  const absl::StatusOr<SweptProblem> swept = MakeSweptProblem(settings);
  if (!swept.ok()) return swept.status();
  return Sweep::Open(std::string(data) + "/logic-2024", *swept, {*ParseDevice("mi300x")},
                     {.profile = *Behavior::Profile("2024"), .jobs = 1});
}

void SweepMillion(benchmark::State& state, const std::vector<FieldSetting>& kind) {
  const absl::StatusOr<Sweep> sweep = OpenMillion(kind);
  if (!sweep.ok()) return state.SkipWithError(sweep.status().ToString().c_str());
  for ([[maybe_unused]] auto iteration : state) {
    IntervalReader reader = sweep->Read(0, /*count_pools=*/false);
    double intervals = 0;
    double fallbacks = 0;
    for (auto next = reader.Next(); next.ok() && *next; next = reader.Next()) {
      ++intervals;
      fallbacks += static_cast<double>((*next)->flagged(SweepFlag::kFallback).count);
    }
    state.counters["intervals"] = intervals;
    state.counters["fallbacks"] = fallbacks;
  }
  state.SetItemsProcessed(state.iterations() *
                          static_cast<int64_t>(sweep->swept().along.sizes.count()));
}

void PickEachSize(benchmark::State& state, const std::vector<FieldSetting>& kind) {
  const absl::StatusOr<Sweep> sweep = OpenMillion(kind);
  if (!sweep.ok()) return state.SkipWithError(sweep.status().ToString().c_str());
  const SweptProblem& swept = sweep->swept();
  int64_t picked = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (uint64_t i = 0; i < swept.along.sizes.count(); i += kBaselineStride, ++picked) {
      benchmark::DoNotOptimize(sweep->selectors().front().Pick(swept.At(swept.along.sizes[i])));
    }
  }
  state.SetItemsProcessed(picked);
}

BENCHMARK_CAPTURE(SweepMillion, grid, WithGrid())->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(PickEachSize, grid, WithGrid())->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(SweepMillion, fallback, WithoutGrid())->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(PickEachSize, fallback, WithoutGrid())->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gemmlogic::analysis

BENCHMARK_MAIN();
