#include "gemmlogic/selector/split.h"

#include <algorithm>
#include <bit>

#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic {
namespace {

constexpr uint64_t kWorkItems = uint64_t{1} << 32;
constexpr uint64_t kCacheLineBytes = 128;

// Selection asks this of every candidate, and a 64-bit division costs as much as all the rest.
inline uint64_t Steps(uint64_t extent, int32_t step) {
  const auto size = static_cast<uint32_t>(step);
  if ((size & (size - 1)) == 0) return (extent + size - 1) >> std::countr_zero(size);
  if (extent > INT32_MAX) return CeilDiv(extent, size);
  return (static_cast<uint32_t>(extent) + size - 1) / size;
}

// What a kernel keeps in the workspace for each element of D and of a bias gradient.
struct ElementBytes {
  uint64_t d;
  uint64_t bias;
};

ElementBytes ElementBytesOf(const ProblemType& type, const KernelSpec& spec,
                            const CustomCall* call) {
  if (call == nullptr) return {spec.workspace_element_bytes, spec.workspace_bias_bytes};
  if (call->workspace_element_bytes != 0) {
    return {call->workspace_element_bytes, call->workspace_bias_bytes};
  }
  const bool accumulates =
      call->workspace != WorkspaceKind::kNone || spec.accumulation != Accumulation::kNone;
  return {accumulates ? static_cast<uint64_t>(Bytes(type.compute)) : 0, spec.workspace_bias_bytes};
}

uint64_t BiasGradientBytes(const ProblemType& type, const Query& query, uint64_t element_bytes,
                           uint64_t copies) {
  if (!type.gradient || type.bias == 0 || query.needs.bias == 0) return 0;
  switch (query.needs.bias_source) {
    case BiasSource::kA:
      return copies > 1 ? Product(query.m, element_bytes, copies) : 0;
    case BiasSource::kB:
      return copies > 1 ? Product(query.n, element_bytes, copies) : 0;
    case BiasSource::kD:
      return copies > 1 ? 0 : Product(query.m, query.n, query.batch, Bytes(type.compute));
    default:
      return 0;
  }
}

uint64_t AmaxBytes(const ProblemType& type, uint64_t tiles) {
  return type.amax_d ? Product(tiles, Bytes(type.compute)) : 0;
}

// Upstream also caps this by K's iterations and by two launch limits, none of which can bind.
uint64_t AutomaticSplit(const KernelSpec& spec, const Query& query, uint64_t tiles) {
  const auto cus = static_cast<uint64_t>(query.device.cu_count);
  if (tiles == 0 || tiles > cus / 2) return 1;
  if (spec.accumulation == Accumulation::kMultipleBufferSingleKernel &&
      SynchronizerWords(spec, tiles) > kSynchronizerWords) {
    return 1;
  }
  return std::max<uint64_t>(1, std::min(cus / tiles, query.k / spec.depth_u / 3));
}

// Completes the Split of a persistent kernel.
class PersistentSplitter {
 public:
  PersistentSplitter(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                     const Query& query, uint64_t tile_area, Split& split)
      : type_(type),
        spec_(spec),
        call_(call),
        query_(query),
        bytes_(ElementBytesOf(type, spec, call)),
        tile_bytes_(Product(tile_area, bytes_.d)),
        cus_(query.device.cu_count),
        split_(split) {}

  void Run() {
    split_.persistent_grid = cus_;
    if (query_.behavior.has(Switch::kAdaptiveStreamK)) {
      split_.iterations = std::max<uint64_t>(split_.iterations, 1);
      ChooseGrid();
    }
    split_.workspace_bytes = Workspace();
  }

 private:
  uint64_t tiles() const { return split_.tiles; }
  uint64_t iterations() const { return split_.iterations; }
  uint64_t resident() const { return Product(cus_, spec_.occupancy); }
  bool Uneven(uint64_t grid) const { return tiles() % grid != 0; }

  void ChooseGrid() {
    uint64_t& grid = split_.persistent_grid;
    grid = tiles();
    if (tiles() == 0) return;
    if (!IsStreamK(spec_, call_)) {
      grid = BalancedGrid();
      const uint64_t most = (kWorkItems - 1) / spec_.threads;
      if (grid > most) grid = std::min(resident(), most);
      return;
    }
    const bool queued = spec_.schedule == Schedule::kStreamKDynamic;
    split_.parallel_reduction = !queued && !spec_.handwritten && !spec_.stream_k_atomic &&
                                tiles() <= cus_ / 4 && iterations() >= 64;
    if (query_.k != 0) {
      grid = queued ? std::min(tiles(), cus_ * std::min(spec_.occupancy, 3)) : BalancedGrid();
    }
    if (!split_.parallel_reduction) grid = WithinFixUpLimits(grid, queued);
    if (Workspace() > query_.workspace) {
      split_.parallel_reduction = false;
      grid = tiles();
    }
  }

  uint64_t BalancedGrid() const {
    const uint64_t grid = tiles() > cus_ ? GridForManyTiles() : GridForFewTiles();
    return Uneven(grid) && Product(tile_bytes_, grid) > query_.workspace ? tiles() : grid;
  }

  // As many workgroups as are resident at once, each with a whole number of tiles and a fraction.
  uint64_t GridForManyTiles() const {
    const auto whole = static_cast<double>(std::max<uint64_t>(1, tiles() / resident()));
    for (const double fraction : {0.0, 1.0 / 2, 1.0 / 8, 1.0 / 5, 1.0 / 4, 1.0 / 3}) {
      const double rounded = static_cast<double>(tiles()) / (whole + fraction) + 0.5;
      const uint64_t grid = std::max<uint64_t>(1, static_cast<uint64_t>(rounded));
      if (grid > resident()) continue;
      if (Uneven(grid) && Product(tile_bytes_, grid) > uint64_t{128} << 20) continue;
      if (!SplitsCacheLines(grid)) return grid;
    }
    return tiles();
  }

  // Whether a workgroup's share ends inside a cache line of an operand that is contiguous in K.
  bool SplitsCacheLines(uint64_t grid) const {
    const uint64_t share = CeilDiv(Product(tiles(), iterations()), grid);
    const uint64_t depth = share % iterations() * spec_.depth_u;
    const auto splits = [&](DataType type) {
      return depth * (Bits(type) / 8) % kCacheLineBytes != 0;
    };
    return (type_.transpose_a != Transpose::kNone && splits(type_.a)) ||
           (type_.transpose_b == Transpose::kNone && splits(type_.b));
  }

  // Each tile is cut into equal parts of at least eight iterations.
  uint64_t GridForFewTiles() const {
    const uint64_t most = std::min(cus_ / tiles(), iterations() / 8);
    if (split_.parallel_reduction) return tiles() * most;
    for (const uint64_t parts : {16, 12, 8, 6, 4, 3, 2}) {
      if (parts <= most) return tiles() * parts;
    }
    return tiles();
  }

  // The fix-up divides in 24 bits, and has one flag for each workgroup.
  uint64_t WithinFixUpLimits(uint64_t grid, bool queued) const {
    const uint64_t total = Product(tiles(), iterations());
    const uint64_t most = kWorkItems / spec_.threads;
    if (iterations() >= 65536 || total / grid >= 65536 || total >= most) {
      grid = tiles() >= most ? resident() : tiles();
    }
    if (spec_.stream_k_atomic || !Uneven(grid)) return grid;
    const uint64_t counters = queued ? query_.device.target->xcd_count * kCacheLineBytes / 4 : 0;
    return std::min(grid, kStreamKFlags - counters);
  }

  uint64_t Workspace() const {
    const uint64_t grid = split_.persistent_grid;
    if (!IsStreamK(spec_, call_) || spec_.stream_k_atomic || grid == 0) return 0;
    const uint64_t partials = Product(tile_bytes_, grid);
    if (split_.parallel_reduction) {
      return Sum(Sum(partials, BiasGradientBytes(type_, query_, bytes_.bias, grid / tiles())),
                 AmaxBytes(type_, tiles()));
    }
    const bool shares_tiles = Uneven(grid) && iterations() > 1;
    return shares_tiles || !query_.behavior.has(Switch::kTiledWorkspace) ? partials : 0;
  }

  const ProblemType& type_;
  const KernelSpec& spec_;
  const CustomCall* call_;
  const Query& query_;
  const ElementBytes bytes_;
  const uint64_t tile_bytes_;
  const uint64_t cus_;
  Split& split_;
};

uint64_t SplitWorkspace(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                        const Query& query, uint64_t tile_area, const Split& split) {
  const uint64_t copies = split.split_u;
  uint64_t bytes = AmaxBytes(type, split.tiles);
  if (query.behavior.has(Switch::kTiledWorkspace)) {
    const ElementBytes element = ElementBytesOf(type, spec, call);
    if (copies > 1) bytes = Sum(bytes, Product(split.tiles, tile_area, element.d, copies));
    return Sum(bytes, BiasGradientBytes(type, query, element.bias, copies));
  }
  if (copies > 1 && spec.accumulation == Accumulation::kMultipleBufferSingleKernel) {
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
  split.tiles_m = Steps(query.m, tile_m);
  split.tiles_n = Steps(query.n, tile_n);
  split.tiles = Product(split.tiles_m, split.tiles_n, query.batch);
  split.iterations = Steps(query.k, spec.depth_u);
  if (spec.persistent() || IsStreamK(spec, call)) {
    PersistentSplitter(type, spec, call, query, tile_area, split).Run();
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

uint64_t SynchronizerWords(const KernelSpec& spec, uint64_t tiles) {
  const uint64_t stores =
      CeilDiv(std::max(spec.elements_per_thread, 1), std::max(spec.elements_per_batch_store, 1));
  return Product(tiles, spec.wave_tile_area, stores, spec.threads / spec.wavefront_size);
}

}  // namespace gemmlogic
