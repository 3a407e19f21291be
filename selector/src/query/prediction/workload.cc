#include "query/prediction/workload.h"

#include <algorithm>
#include <cmath>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/selector/split.h"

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
          .cached = non_temporal < 4};
}

Split SplitAsStreamK(const KernelSpec& spec, const Query& query) {
  KernelSpec stream_k;
  stream_k.macro_tile_m = spec.macro_tile_m;
  stream_k.macro_tile_n = spec.macro_tile_n;
  stream_k.depth_u = spec.depth_u;
  stream_k.schedule = Schedule::kStreamKStatic;
  return SplitProblem(query.needs, stream_k, nullptr, query);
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
  const Split split = SplitAsStreamK(spec, query);
  const uint64_t workgroups = std::max<uint64_t>(split.persistent_grid, 1);
  // No cache sees further than this along an axis, and products of the extents then fit.
  constexpr uint64_t kFarthest = 1 << 20;
  tiles = split.tiles;
  grid = {.parts = CeilDiv(workgroups, tiles),
          .m = std::min(split.tiles_m, kFarthest),
          .n = std::min(split.tiles_n, kFarthest),
          .batches = std::min(query.batch, kFarthest)};
  active_cus = std::min(workgroups, machine.cus);
  rounds = CeilDiv(std::max(workgroups, tiles), machine.cus);
  iterations = CeilDiv(CeilDiv(query.k, grid.parts), spec.depth_u);
  separate_reduction = split.parallel_reduction;
}

}  // namespace gemmlogic::prediction
