#include "query/prediction/workload.h"

#include <algorithm>
#include <cmath>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/selector/split.h"
#include "query/persistent_split.h"

namespace gemmlogic::prediction {
namespace {

Operand MakeOperand(DataType type, uint64_t extent, double tile_side, double depth,
                    bool k_is_contiguous, uint8_t non_temporal) {
  const double element_bytes = Bits(type) / 8.0;
  const double run = (k_is_contiguous ? depth : tile_side) * element_bytes;
  const double runs = k_is_contiguous ? tile_side : depth;
  return {.element_bytes = element_bytes,
          .extent = Real(extent),
          .tile_side = tile_side,
          .step_bytes = runs * std::ceil(run / kCacheLineBytes) * kCacheLineBytes,
          .cached = non_temporal < kNonTemporal,
          .k_is_contiguous = k_is_contiguous};
}

Split SplitAsStreamK(const KernelSpec& spec, const Query& query, Revision revision) {
  KernelSpec stream_k;
  stream_k.macro_tile_m = spec.macro_tile_m;
  stream_k.macro_tile_n = spec.macro_tile_n;
  stream_k.depth_u = spec.depth_u;
  stream_k.schedule = Schedule::kStreamKStatic;
  if (revision == Revision::k2026) return SplitProblem(query.needs, stream_k, nullptr, query);
  // ROCm 7 takes a partial tile to be boundless, so a grid below the tiles has to divide them.
  stream_k.workspace_element_bytes = 1;
  Split split = {.tiles_m = CeilDiv(query.m, spec.macro_tile_m),
                 .tiles_n = CeilDiv(query.n, spec.macro_tile_n),
                 .iterations = CeilDiv(query.k, spec.depth_u)};
  split.tiles = Product(split.tiles_m, split.tiles_n, query.batch);
  SplitPersistent(query.needs, stream_k, nullptr, query, /*tile_area=*/kSaturated, split);
  return split;
}

}  // namespace

std::array<uint64_t, 3> InstructionOf(const KernelSpec& spec) {
  const auto [m, n, k, blocks] = spec.matrix_instruction;
  if (m <= 0 || n <= 0 || k <= 0) return kDotProduct;
  return {static_cast<uint64_t>(m), static_cast<uint64_t>(n), static_cast<uint64_t>(k)};
}

Workload::Workload(const KernelSpec& kernel, const Query& problem, const Machine& on)
    : spec(kernel),
      query(problem),
      machine(on),
      instruction(InstructionOf(spec)),
      a(MakeOperand(query.needs.a, query.m, spec.macro_tile_m, spec.depth_u,
                    query.needs.transpose_a != Transpose::kNone, spec.non_temporal_a)),
      b(MakeOperand(query.needs.b, query.n, spec.macro_tile_n, spec.depth_u,
                    query.needs.transpose_b == Transpose::kNone, spec.non_temporal_b)) {
  const Split split = SplitAsStreamK(spec, query, machine.revision);
  const uint64_t workgroups = std::max<uint64_t>(split.persistent_grid, 1);
  // No cache sees further than this along an axis, and products of the extents then fit.
  constexpr uint64_t kFarthest = 1 << 20;
  tiles = split.tiles;
  tiles_m = Real(split.tiles_m);
  tiles_n = Real(split.tiles_n);
  grid = {.parts = CeilDiv(workgroups, tiles),
          .m = std::min(split.tiles_m, kFarthest),
          .n = std::min(split.tiles_n, kFarthest),
          .batches = std::min(query.batch, kFarthest)};
  active_cus = std::min(workgroups, machine.cus);
  rounds = CeilDiv(std::max(workgroups, tiles), machine.cus);
  iterations = CeilDiv(CeilDiv(query.k, grid.parts), spec.depth_u);
  separate_reduction = split.parallel_reduction;
}

DataType MultipliedType(const ProblemType& type, Revision revision) {
  if (type.xf32) return DataType::kXf32;
  // ROCm 7.2 numbers the 8-bit floats one higher in Origami than in the caller. That makes f8 a
  // type whose latencies are not known where f8 is run, and the others types that are as fast.
  const bool mistaken = revision == Revision::kRocm72 && type.input_a == DataType::kF8 &&
                        type.input_b == DataType::kF8;
  return mistaken ? DataType::kBf8F8Fnuz : type.input_a;
}

double ComputeCycles(const Workload& work) {
  const uint64_t instructions = Product(CeilDiv(work.spec.macro_tile_m, work.instruction[0]),
                                        CeilDiv(work.spec.macro_tile_n, work.instruction[1]),
                                        CeilDiv(work.spec.depth_u, work.instruction[2]));
  return Real(instructions) *
         work.machine.InstructionCycles(work.instruction,
                                        MultipliedType(work.query.needs, work.machine.revision));
}

double Exposure(const Workload& work) {
  const uint64_t resident = std::min<uint64_t>(work.spec.occupancy, work.rounds);
  return std::pow(0.95, Real(resident));
}

}  // namespace gemmlogic::prediction
