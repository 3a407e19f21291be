// The latency model of ROCm 7.2. It has the outline of the latest one, but one hit rate for both
// operands, an epilogue that only counts bytes, and no kernel for the reduction.

#include <algorithm>
#include <cmath>

#include "query/prediction/corrections.h"
#include "query/prediction/load_time.h"
#include "query/prediction/rocm7.h"

namespace gemmlogic::prediction::rocm72 {
namespace {

// Rounds elements up to whole cache lines. Upstream takes every operand's size to be A's here.
double InLines(const Workload& work, double elements) {
  const double line = kCacheLineBytes / work.a.element_bytes;
  return std::ceil(elements / line) * line;
}

// The longer side gives way until the block fits the L2, and the rows do if neither is longer.
Block ShrunkToL2(const Workload& work, Block block) {
  if (BlockBytes(work, block) <= work.machine.l2_bytes) return block;
  const double side = std::floor(work.machine.l2_bytes / BlockBytes(work, {1, 1}));
  if (block.columns <= side) return {RowsThatFit(work, block.columns), block.columns};
  if (block.rows <= side) return {block.rows, ColumnsThatFit(work, block.rows)};
  const double rows = std::max(side, 1.0);
  return {rows, std::min(ColumnsThatFit(work, rows), side + 1)};
}

double L2Hits(const Workload& work) {
  const Machine& machine = work.machine;
  const double running = std::min(work.tiles_m * work.tiles_n, Real(machine.cus));
  const double per_xcd = std::ceil(running / Real(work.grid.parts * machine.xcds));
  const double rows = std::ceil(per_xcd / std::min(StripWidth(work), work.tiles_n));
  const double local = HitRate(work, ShrunkToL2(work, FoldStrip(work, rows)));
  // Upstream takes the L2's bytes for KiB here, so only the largest grids fail this test.
  const Block grid = {work.tiles_m, work.tiles_n};
  const double global =
      BlockBytes(work, grid) > 1024 * machine.l2_bytes ? 0.1 : HitRate(work, grid);
  const double hits = std::min(local, global);
  return hits == 0 ? 0.5 : hits;
}

// The bytes that one workgroup asks for in one iteration.
double RequestedBytes(const Workload& work) {
  const bool along_k_a = work.a.k_is_contiguous;
  const bool along_k_b = work.b.k_is_contiguous;
  const double m = along_k_a && along_k_b ? work.a.tile_side : InLines(work, work.a.tile_side);
  const double n = along_k_b ? work.b.tile_side : InLines(work, work.b.tile_side);
  const double k = along_k_a ? InLines(work, work.spec.depth_u) : work.spec.depth_u;
  return (m * work.a.element_bytes + n * work.b.element_bytes) * k;
}

double Load(const Workload& work) {
  const Block running = FoldStrip(work, std::ceil(Real(work.active_cus) / StripWidth(work)));
  const double least = (running.rows * work.a.tile_side * work.a.element_bytes +
                        running.columns * work.b.tile_side * work.b.element_bytes) *
                       work.spec.depth_u * Real(work.query.batch);
  const double to_l2 = RequestedBytes(work) * Real(work.active_cus);
  const double to_mall = (1 - L2Hits(work)) * to_l2;
  const double to_dram = (1 - HitRate(work, running)) * to_mall;
  return std::max(to_l2 / ActiveL2Rate(work),
                  CyclesBehindL2(work, std::max(to_mall, least), std::max(to_dram, least)));
}

// The volume of whole tiles and iterations over that of the problem.
double Padding(const Workload& work) {
  if (work.query.k == 0) return 1;
  const double k = Real(work.query.k);
  const double launched = work.tiles_m * work.a.tile_side * (work.tiles_n * work.b.tile_side) *
                          (std::ceil(k / work.spec.depth_u) * work.spec.depth_u);
  return 1 / (work.a.extent * work.b.extent * k / launched);
}

// `last_iteration` is the time of the matrix instructions that run after the last load.
double Epilogue(const Workload& work, double last_iteration, double exposure) {
  const double rate = work.machine.dram_rate * work.machine.BandwidthShare(work.active_cus);
  const double tile_bytes =
      InLines(work, work.a.tile_side) * work.b.tile_side * Bytes(work.query.c_type);
  const uint64_t writers = work.active_cus / work.grid.parts;
  double cycles = (Real(writers) * tile_bytes / rate + last_iteration) * exposure;
  if (work.grid.parts > 1) {
    const double parts = Real(work.grid.parts);
    const double additions = std::floor(work.a.tile_side * work.b.tile_side * parts / kWaveLanes);
    cycles += work.tiles_m * work.tiles_n * parts * tile_bytes / rate + additions + kFixUpCycles;
  }
  const uint64_t k_rest = work.query.k % work.spec.depth_u;
  return k_rest == 0 ? cycles : cycles + Real(k_rest) / Real(work.query.k) * kRaggedKCycles;
}

}  // namespace

double Cycles(const Workload& work) {
  const double compute = ComputeCycles(work);
  const double load = Load(work);
  const double padding = Padding(work);
  const double exposure = Exposure(work);
  const double iteration = std::max(compute, load) * padding + ConversionCycles(work);
  const double iterations = std::max(Real(work.iterations) - 1, 1.0);
  const double tile = iteration * iterations + 1.5 * load * exposure * padding +
                      2 * Epilogue(work, compute * padding, exposure) + 1 +
                      kLoopCycles * iterations;
  const bool shunned = TileOf(work.spec) == std::array{64, 32, 32} && work.b.k_is_contiguous &&
                       work.a.element_bytes == 2;
  return tile * Real(work.rounds) * (shunned ? 10 : 1) * EmulationFactor(work);
}

}  // namespace gemmlogic::prediction::rocm72
