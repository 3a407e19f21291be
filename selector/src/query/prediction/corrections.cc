#include "query/prediction/corrections.h"

#include <algorithm>
#include <cmath>

namespace gemmlogic::prediction {
namespace {

enum Transposes : uint8_t { kNN, kNT, kTN, kTT };

Transposes TransposesOf(const ProblemType& type) {
  return static_cast<Transposes>((type.transpose_a != Transpose::kNone ? 2 : 0) +
                                 (type.transpose_b != Transpose::kNone ? 1 : 0));
}

struct HandScheduled {
  DataType input;
  std::array<int, 3> tile;
  std::array<double, 4> speedup;  // By Transposes.
};

constexpr HandScheduled kHandScheduled[] = {
    {DataType::kBf16, {160, 256, 64}, {1.10, 1.20, 1.10, 1}},
    {DataType::kBf16, {192, 256, 64}, {1, 1.10, 1.05, 1}},
    {DataType::kBf16, {208, 256, 64}, {1.10, 1.20, 1, 1}},
    {DataType::kBf16, {256, 96, 64}, {1, 1, 1.10, 1}},
    {DataType::kBf16, {256, 160, 64}, {1, 1.20, 1, 1}},
    {DataType::kBf16, {256, 192, 64}, {1, 1.20, 1.10, 1}},
    {DataType::kBf16, {256, 224, 64}, {1, 1, 1.05, 1}},
    {DataType::kBf16, {256, 256, 64}, {1.05, 1.15, 1.05, 1.10}},
    {DataType::kXf32, {128, 256, 32}, {1, 1, 1.26, 1}},
    {DataType::kXf32, {192, 256, 32}, {1.23, 1, 1.23, 1}},
};

}  // namespace

// A wave has a quarter of the tile. It converts while matrix instructions run: half of the time
// of one that has no load beside it is free for that, and a quarter of any other.
double ConversionCycles(const Workload& work) {
  const ProblemType& type = work.query.needs;
  const bool to_bf16 = Bits(type.a) == 32 && Bits(type.b) == 32 &&
                       type.input_a == DataType::kBf16 &&
                       work.machine.revision != Revision::kRocm71;
  if (!(type.xf32 || to_bf16) || !work.machine.counts_conversions) return 0;
  const double depth = work.spec.depth_u;
  const double steps_m = work.a.tile_side / 2 / Real(work.instruction[0]);
  const double steps_n = work.b.tile_side / 2 / Real(work.instruction[1]);
  const double steps_k = depth / Real(work.instruction[2]);
  const double instructions = steps_m * steps_n * (type.xf32 ? 3 * std::floor(steps_k) : steps_k);
  const double reads_a = steps_m * depth * work.a.element_bytes / kCacheLineBytes;
  const double reads_b = steps_n * depth * work.b.element_bytes / kCacheLineBytes;
  const double loads = 2 * reads_a + reads_b;
  const double converting = type.xf32 ? 6.5 * reads_a : (reads_a + reads_b) / 2;
  const double hidden = std::max(0.0, instructions - loads) / 2 + loads / 4;
  return std::max(0.0, converting - hidden) *
         work.machine.InstructionCycles(work.instruction, DataType::kBf16);
}

double MainLoopSpeedup(const Workload& work) {
  if (!work.spec.custom_main_loop || !work.machine.has_measured_kernels || work.grid.parts > 4) {
    return 1;
  }
  for (const HandScheduled& kernel : kHandScheduled) {
    if (kernel.input == MultipliedType(work.query.needs, work.machine.revision) &&
        kernel.tile == TileOf(work.spec)) {
      return kernel.speedup[TransposesOf(work.query.needs)];
    }
  }
  return 1;
}

double EmulationFactor(const Workload& work) {
  if (!work.query.needs.xf32 || !work.machine.has_measured_kernels) return 1;
  const double m = Real(work.query.m);
  const double n = Real(work.query.n);
  const double k = Real(work.query.k);
  if (work.spec.depth_u >= 128) return k >= 16 * std::max(m, n) ? 0.5 : 1;
  const Transposes transposes = TransposesOf(work.query.needs);
  if (TileOf(work.spec) != std::array{256, 256, 32} || transposes == kTT) return 1;
  const double flops_per_byte = 6 * m * n * k / ((m * n + n * k + m * k) * work.a.element_bytes);
  if (flops_per_byte >= 1000) return 0.4;
  return transposes == kNT ? 0.6 : 0.8;
}

}  // namespace gemmlogic::prediction
