// How a kernel that is not persistent divides a problem. D is cut into macro tiles, and K may be
// cut into GlobalSplitU parts, each of which writes a partial tile to the workspace.
//
// Take 300 x 200 x 4096 with a 128 x 128 x 64 tile. That makes 3 x 2 = 6 tiles of 64 iterations. An
// automatic split on 104 CUs gives each tile 104 / 6 = 17 parts, which leaves each part its three
// iterations, so the launch has 102 workgroups. With f32 partial sums they need 6 x 17 x 128 x 128
// x 4 bytes of workspace, or 300 x 200 x 17 x 4 where upstream does not count whole tiles.

#include "gemmlogic/selector/split.h"

#include <algorithm>

#include "gemmlogic/logic/arithmetic.h"
#include "query/persistent_split.h"
#include "query/workspace.h"

namespace gemmlogic {
namespace {

// An automatic split leaves each part at least so many iterations.
constexpr uint64_t kLeastIterationsPerSplit = 3;

// Upstream also caps this by K's iterations and by two launch limits, none of which can bind.
uint64_t AutomaticSplit(const KernelSpec& spec, const Query& query, uint64_t tiles) {
  const auto cus = static_cast<uint64_t>(query.device.cu_count);
  if (tiles == 0 || tiles > cus / 2) return 1;
  uint64_t parts = std::min(cus / tiles, query.k / spec.depth_u / kLeastIterationsPerSplit);
  const uint64_t room =
      SynchronizerLimit(query.behavior) / std::max<uint64_t>(SynchronizerWords(spec, tiles), 1);
  if (query.behavior.has(Switch::kCappedSplit)) parts = std::min(parts, room);
  if (spec.accumulation == Accumulation::kMultipleBufferSingleKernel && room == 0) return 1;
  return std::max<uint64_t>(parts, 1);
}

uint64_t SplitWorkspace(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                        const Query& query, uint64_t tile_area, const Split& split) {
  const uint64_t copies = split.split_u;
  uint64_t bytes = AmaxBytes(type, split.tiles);
  if (query.behavior.has(Switch::kTiledWorkspace)) {
    const ElementBytes element = ElementBytesOf(type, spec, call);
    if (copies > 1) bytes = Sum(bytes, Product(split.tiles, tile_area, element.d, copies));
    return Sum(bytes, BiasGradientBytes(type, query, element.bias, copies));
  }
  if (copies > 1 && spec.accumulation == Accumulation::kMultipleBufferSingleKernel &&
      !query.behavior.has(Switch::kLeanSingleKernel)) {
    bytes = Sum(bytes, Product(split.tiles_m, split.tiles_n, spec.threads / spec.wavefront_size,
                               sizeof(int32_t)));
  }
  return Sum(bytes, UntiledWorkspace(type, spec, query, copies));
}

}  // namespace

Split SplitProblem(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                   const Query& query) {
  call = CallInForce(call, query.behavior);
  const int32_t tile_m = call != nullptr ? call->macro_tile[0] : spec.macro_tile_m;
  const int32_t tile_n = call != nullptr ? call->macro_tile[1] : spec.macro_tile_n;
  const uint64_t tile_area = Product(tile_m, tile_n);

  Split split;
  split.tiles_m = CeilDiv(query.m, tile_m);
  split.tiles_n = CeilDiv(query.n, tile_n);
  split.tiles = Product(split.tiles_m, split.tiles_n, query.batch);
  split.iterations = CeilDiv(query.k, spec.depth_u);
  if (spec.persistent() || IsStreamK(spec, call)) {
    SplitPersistent(type, spec, call, query, tile_area, split);
    return split;
  }
  if (query.splitk > 0) {
    split.split_u = query.splitk;
  } else if (spec.global_split_u < 0) {
    split.split_u = AutomaticSplit(spec, query, split.tiles);
  } else {
    split.split_u = std::max(spec.global_split_u, 1);
  }
  if (split.split_u > 1 || type.gradient || type.amax_d) {
    split.workspace_bytes = SplitWorkspace(type, spec, call, query, tile_area, split);
  }
  return split;
}

uint64_t UntiledWorkspace(const ProblemType& type, const KernelSpec& spec, const Query& query,
                          uint64_t split_u) {
  const uint64_t copies =
      split_u > 1 ? Product(query.m, query.n, query.batch, spec.workspace_element_bytes, split_u)
                  : 0;
  return Sum(copies, BiasGradientBytes(type, query, spec.workspace_bias_bytes, split_u));
}

uint64_t SynchronizerLimit(Behavior behavior) {
  constexpr uint64_t kFirstLimit = 40'960;
  constexpr uint64_t kLargerLimit = 409'600;
  if (behavior.has(Switch::kLargestSynchronizer)) return kSynchronizerWords;
  return behavior.has(Switch::kLargerSynchronizer) ? kLargerLimit : kFirstLimit;
}

uint64_t SynchronizerWords(const KernelSpec& spec, uint64_t tiles) {
  const uint64_t stores =
      CeilDiv(std::max(spec.elements_per_thread, 1), std::max(spec.elements_per_batch_store, 1));
  return Product(tiles, spec.wave_tile_area, stores, spec.threads / spec.wavefront_size);
}

}  // namespace gemmlogic
