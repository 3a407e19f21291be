// How a persistent kernel divides a problem. Its workgroups loop over tiles, so the host chooses
// how many there are. Under Stream-K the iterations of all tiles are laid end to end and shared out
// evenly; a tile that two workgroups share passes through the workspace.
//
// Take 256 CUs that each hold one workgroup. With 600 tiles, two whole tiles each would need 300
// workgroups, which do not fit, and two and a half each need 240, which do: the grid is 240, and
// every fifth tile is shared. With 20 tiles of 128 iterations there are CUs to spare, so each tile
// is cut into 256 / 20 = 12 parts, and a conversion kernel adds those up. Wherever the workspace on
// offer is too small for that, each tile gets a workgroup of its own.

#include "query/persistent_split.h"

#include <algorithm>

#include "query/workspace.h"

namespace gemmlogic {
namespace {

constexpr uint64_t kWorkItems = uint64_t{1} << 32;
constexpr uint64_t kCacheLineBytes = 128;

// The fractions of a tile that a workgroup may have beside its whole tiles, the preferred first.
constexpr double kTileFractions[] = {0.0, 1.0 / 2, 1.0 / 8, 1.0 / 5, 1.0 / 4, 1.0 / 3};
// The parts into which a tile may be cut without a conversion kernel, the preferred first.
constexpr uint64_t kPartsOfATile[] = {16, 12, 8, 6, 4, 3, 2};
constexpr uint64_t kLeastIterationsPerPart = 8;
// A conversion kernel pays if a tile has so many iterations, and there are so many CUs for each.
constexpr uint64_t kLeastParallelIterations = 64;
constexpr uint64_t kLeastParallelParts = 4;
// A grid whose partial tiles take more than this is passed over.
constexpr uint64_t kMostPartialBytes = uint64_t{128} << 20;
// The workgroups on each CU that draw from a dynamic queue.
constexpr int32_t kMostQueuedOccupancy = 3;
// The kernel's fix-up step cannot count so many iterations.
constexpr uint64_t kFixUpIterations = 65536;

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
                                tiles() <= cus_ / kLeastParallelParts &&
                                iterations() >= kLeastParallelIterations;
    if (query_.k != 0) {
      grid = queued ? std::min(tiles(), cus_ * std::min(spec_.occupancy, kMostQueuedOccupancy))
                    : BalancedGrid();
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
    for (const double fraction : kTileFractions) {
      const double rounded = static_cast<double>(tiles()) / (whole + fraction) + 0.5;
      const uint64_t grid = std::max<uint64_t>(1, static_cast<uint64_t>(rounded));
      if (grid > resident()) continue;
      if (Uneven(grid) && Product(tile_bytes_, grid) > kMostPartialBytes) continue;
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

  // Each tile is cut into equal parts of at least kLeastIterationsPerPart.
  uint64_t GridForFewTiles() const {
    const uint64_t most = std::min(cus_ / tiles(), iterations() / kLeastIterationsPerPart);
    if (split_.parallel_reduction) return tiles() * most;
    for (const uint64_t parts : kPartsOfATile) {
      if (parts <= most) return tiles() * parts;
    }
    return tiles();
  }

  // The fix-up divides in 24 bits, and has one flag for each workgroup.
  uint64_t WithinFixUpLimits(uint64_t grid, bool queued) const {
    const uint64_t total = Product(tiles(), iterations());
    const uint64_t most = kWorkItems / spec_.threads;
    if (iterations() >= kFixUpIterations || total / grid >= kFixUpIterations || total >= most) {
      grid = tiles() >= most ? resident() : tiles();
    }
    if (spec_.stream_k_atomic || !Uneven(grid)) return grid;
    const uint64_t counters =
        queued ? query_.device.target->xcd_count * kCacheLineBytes / sizeof(uint32_t) : 0;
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

}  // namespace

void SplitPersistent(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                     const Query& query, uint64_t tile_area, Split& split) {
  PersistentSplitter(type, spec, call, query, tile_area, split).Run();
}

}  // namespace gemmlogic
