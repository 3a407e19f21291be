// The latency model of ROCm 7.1. Its formulas know nothing of padding or occupancy, and a row of
// factors on the result makes up for that.

#include <algorithm>
#include <bit>
#include <cmath>

#include "gemmlogic/logic/arithmetic.h"
#include "query/prediction/corrections.h"
#include "query/prediction/load_time.h"
#include "query/prediction/rocm7.h"

namespace gemmlogic::prediction::rocm71 {
namespace {

bool BothAlongK(const Workload& work) { return work.a.k_is_contiguous && work.b.k_is_contiguous; }

double L2Hits(const Workload& work) {
  const double per_xcd = std::ceil(work.tiles_m * work.tiles_n / Real(work.machine.xcds));
  const double width = std::min(StripWidth(work), work.tiles_n);
  Block block = FoldStrip(work, std::floor(per_xcd / (Real(work.grid.parts) * width)));
  block.rows = std::min(block.rows, RowsThatFit(work, block.columns));
  return HitRate(work, block);
}

double Load(const Workload& work) {
  const Block all = FoldStrip(work, std::floor(work.tiles_m * work.tiles_n / StripWidth(work)));
  const double to_l2 =
      (work.a.tile_side * work.a.element_bytes + work.b.tile_side * work.b.element_bytes) *
      work.spec.depth_u * Real(work.active_cus);
  double to_mall = (1 - L2Hits(work)) * to_l2;
  double to_dram = (1 - HitRate(work, all)) * to_mall;
  if (work.active_cus < work.machine.cus) {
    const double least =
        (work.a.extent * work.a.element_bytes + work.b.extent * work.b.element_bytes) *
        work.spec.depth_u * Real(work.grid.parts);
    to_mall = std::max(to_mall, least) * Real(work.query.batch);
    to_dram = std::max(to_dram, least) * Real(work.query.batch);
  }
  const double cycles =
      std::max(to_l2 / ActiveL2Rate(work), CyclesBehindL2(work, to_mall, to_dram));
  return cycles * SlowdownsOf(work.query.needs, TileOf(work.spec)).load;
}

double Epilogue(const Workload& work) {
  const double bytes =
      Real(work.active_cus) * work.a.tile_side * work.b.tile_side * Bytes(work.query.c_type);
  return bytes / ActiveL2Rate(work) +
         2 * bytes * Real(work.grid.parts - 1) / work.machine.dram_rate;
}

double TileCycles(const Workload& work) {
  constexpr double kBranchCycles = 28;
  const double compute =
      std::floor(ComputeCycles(work) * SlowdownsOf(work.query.needs, TileOf(work.spec)).compute);
  const double load = Load(work);
  const double iterations = Real(work.iterations) - 1;
  return (std::max(compute, load) + ConversionCycles(work)) * iterations + 1.5 * load +
         Epilogue(work) + 1 + kBranchCycles * iterations;
}

// Weighs `cycles` by how badly the tile covers M and N, and its depth K.
double WeighedByFit(const Workload& work, double cycles) {
  const double waste = work.tiles_m * work.a.tile_side * work.tiles_n * work.b.tile_side /
                       (work.a.extent * work.b.extent);
  cycles *= work.query.batch <= kMostFewBatches
                ? std::pow(waste, 0.8)
                : std::pow(waste, 1.5) * std::log10(Real(work.query.batch)) *
                      std::pow(work.tiles_m * work.tiles_n, 0.2);
  const uint64_t k = work.query.k;
  const uint64_t depth = work.spec.depth_u;
  cycles *= LoopFactor(k, depth);
  if (k < 2048) cycles *= Real(work.grid.parts);
  return k < depth && work.instruction[0] != 1 ? cycles * Real(depth - k) : cycles;
}

// Weighs `cycles` by upstream's likes and dislikes among tiles of any type.
double WeighedByShape(const Workload& work, double cycles) {
  constexpr uint64_t kLongSide = 512;
  const Query& query = work.query;
  const uint64_t m = work.spec.macro_tile_m;
  const uint64_t n = work.spec.macro_tile_n;
  if (std::has_single_bit(m) == std::has_single_bit(n))
    cycles *= std::has_single_bit(m) ? 0.9 : 1.1;
  const auto streams = [&](uint64_t narrow, uint64_t wide, uint64_t side) {
    return narrow < 16 && side == kLongSide && wide > 100 * kLongSide * work.machine.cus;
  };
  if (streams(query.m, query.n, n) || streams(query.n, query.m, m)) cycles *= 0.25;
  const bool matches = m == query.m || Real(query.k) == work.spec.depth_u;
  return work.instruction == kDotProduct && matches ? cycles * 0.8 : cycles;
}

// Weighs `cycles` by what upstream has seen of particular kernels for 16 and 8 bits.
double WeighedByKernel(const Workload& work, double cycles) {
  const std::array<int, 3> tile = TileOf(work.spec);
  const Query& query = work.query;
  if (work.a.element_bytes == 2) {
    if (tile == std::array{256, 16, 128} || tile == std::array{16, 256, 128}) return 2 * cycles;
    const bool one_long_row = query.m == 256 && query.n > 65'536 && query.k >= 256;
    if (tile == std::array{256, 256, 64} && BothAlongK(work) && one_long_row) return cycles / 4;
  } else if (work.a.element_bytes == 1) {
    if (tile == std::array{256, 256, 128} && BothAlongK(work)) return 0.8 * cycles;
    for (const int side : {tile[0], tile[1]}) {
      if (side > 64 && side % 64 != 0) cycles *= 1.2;
    }
  }
  return cycles;
}

}  // namespace

// Where A and B run the same way their runs have to be whole lines, and otherwise at least one.
Slowdowns SlowdownsOf(const ProblemType& type, const std::array<int, 3>& tile) {
  const auto [m, n, depth] = tile;
  constexpr auto kLine = static_cast<uint64_t>(kCacheLineBytes);
  const bool along_k_a = type.transpose_a != Transpose::kNone;
  const bool along_k_b = type.transpose_b == Transpose::kNone;
  const Slowdowns each = along_k_a && along_k_b ? Slowdowns{1.5, 1} : Slowdowns{2, 2};
  Slowdowns total = {1, 1};
  for (const uint64_t run : {Product(along_k_a ? depth : m, Bytes(type.a)),
                             Product(along_k_b ? depth : n, Bytes(type.b))}) {
    if (along_k_a == along_k_b ? run % kLine != 0 : run < kLine) {
      total = {total.compute * each.compute, total.load * each.load};
    }
  }
  return total;
}

double LoopFactor(uint64_t k, uint64_t depth) {
  const uint64_t steps = CeilDiv(k, depth);
  if (steps <= 4) return steps <= 2 ? 8 : 4;
  return steps <= 8 ? 2.1 : 1;
}

double Cycles(const Workload& work) {
  const double cycles = TileCycles(work) * Real(work.rounds);
  if (work.query.needs.xf32 && work.machine.has_measured_kernels) {
    return cycles * EmulationFactor(work);
  }
  return WeighedByKernel(work, WeighedByShape(work, WeighedByFit(work, cycles)));
}

}  // namespace gemmlogic::prediction::rocm71
