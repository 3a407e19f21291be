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
#include <limits>
#include <tuple>

#include "query/workspace.h"

namespace gemmlogic {
namespace {

constexpr uint64_t kWorkItems = uint64_t{1} << 32;
constexpr uint64_t kCacheLineBytes = 128;

// The fractions of a tile that a workgroup may have beside its whole tiles, the preferred first.
constexpr double kTileFractions[] = {0.0, 1.0 / 2, 1.0 / 8, 1.0 / 5, 1.0 / 4, 1.0 / 3};
// The parts into which a tile may be cut without a conversion kernel, the preferred first.
constexpr uint64_t kPartsOfATile[] = {16, 12, 8, 6, 4, 3, 2};
// A conversion kernel pays if a tile has so many iterations, and there are so many CUs for each.
constexpr uint64_t kLeastParallelIterations = 64;
constexpr uint64_t kLeastParallelParts = 4;
// A grid whose partial tiles take more than this is passed over.
constexpr uint64_t kMostPartialBytes = uint64_t{128} << 20;
// The workgroups on each CU that draw from a dynamic queue.
constexpr int32_t kMostQueuedOccupancy = 3;
// The kernel's fix-up step cannot count so many iterations.
constexpr uint64_t kFixUpIterations = 65536;

// Switch::kEagerReduction reduces up to so many tiles in parallel.
constexpr uint64_t kMostEagerTiles = 64;

// The values of TENSILE_STREAMK_DYNAMIC_GRID.
enum GridRule : uint8_t {
  kEveryCu = 0,
  kNoIdleWorkgroups = 1,
  kPowerSaving = 2,
  kLeastCost = 3,
  kTilePerWorkgroup = 4,
  kBalanced = 6,
};

GridRule DefaultGridRule(Behavior behavior) {
  if (behavior.has(Switch::kAdaptiveStreamK)) return kBalanced;
  return behavior.has(Switch::kCostedStreamK) ? kLeastCost : kEveryCu;
}

// Returns the fewest workgroups, but more than three quarters of the CUs, that need no more rounds
// than all the CUs would. Rounds are counted in whole tiles, then in halves, and so on.
uint64_t PowerSavingGrid(uint64_t tiles, uint64_t cus) {
  constexpr uint64_t kFinestCut = 32;
  if (tiles <= cus) return tiles;
  for (uint64_t cut = 1; cut <= kFinestCut; cut *= 2) {
    const uint64_t pieces = Product(tiles, cut);
    const uint64_t grid = CeilDiv(pieces, CeilDiv(pieces, cus));
    if (4 * grid > 3 * cus) return grid;
  }
  return cus;
}

// Returns the smallest grid whose slowest workgroup costs least, by upstream's four constants.
uint64_t LeastCostGrid(uint64_t tiles, uint64_t iterations, uint64_t cus) {
  constexpr double kFixedCost = 5.04 + 8.30;
  constexpr double kSharingCost = 5.47;
  constexpr double kIterationCost = 4.17;
  constexpr double kPeerCost = 18.59;
  uint64_t best = 1;
  double least = std::numeric_limits<double>::max();
  for (uint64_t grid = 1; grid <= cus; ++grid) {
    const uint64_t share = CeilDiv(Product(tiles, iterations), grid);
    const auto peers = static_cast<double>(CeilDiv(iterations, share) - 1);
    const double cost = kFixedCost + (peers > 0 ? kSharingCost : 0) +
                        kIterationCost * static_cast<double>(share) + kPeerCost * peers;
    if (cost < least) std::tie(best, least) = std::pair(grid, cost);
  }
  return best;
}

// Returns whether TENSILE_STREAMK_MAX_CUS bounds the grids that are chosen by the problem. Each CU
// then counts as holding one workgroup.
bool IsBounded(const Query& query) {
  return query.environment->max_cus > 0 && query.behavior.has(Switch::kBoundedGrid);
}

uint64_t UsableCus(const Query& query) {
  const int cus = query.device.cu_count;
  return IsBounded(query) ? std::min(*query.environment->max_cus, cus) : cus;
}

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
        cus_(UsableCus(query)),
        split_(split) {}

  void Run() {
    const bool adaptive = has(Switch::kAdaptiveStreamK);
    if (adaptive || has(Switch::kCostedStreamK)) {
      split_.iterations = std::max<uint64_t>(split_.iterations, 1);
    }
    if (tiles() == 0) return;
    if (adaptive) {
      ChooseGrid();
    } else {
      split_.persistent_grid =
          query_.k == 0 && has(Switch::kCostedStreamK) ? tiles() : GridByRule();
    }
    split_.workspace_bytes = Workspace();
  }

 private:
  uint64_t tiles() const { return split_.tiles; }
  uint64_t iterations() const { return split_.iterations; }
  uint64_t resident() const { return Product(cus_, IsBounded(query_) ? 1 : spec_.occupancy); }
  bool Uneven(uint64_t grid) const { return tiles() % grid != 0; }

  bool has(Switch id) const { return query_.behavior.has(id); }
  int rule() const {
    return query_.environment->dynamic_grid.value_or(DefaultGridRule(query_.behavior));
  }

  // Chooses the grid and the reduction under Switch::kAdaptiveStreamK.
  void ChooseGrid() {
    uint64_t& grid = split_.persistent_grid;
    if (!IsStreamK(spec_, call_)) {
      grid = GridByRule();
      const uint64_t most = (kWorkItems - 1) / spec_.threads;
      if (grid > most) grid = std::min(resident(), most);
      return;
    }
    const bool guarded = has(Switch::kGuardedStreamK);
    split_.parallel_reduction = ReducesInParallel();
    grid = query_.k == 0 && guarded ? tiles() : GridByRule();
    if (guarded && grid / tiles() < 2) split_.parallel_reduction = false;
    if (guarded && !split_.parallel_reduction) grid = WithinFixUpLimits(grid);
    if (Workspace() > query_.workspace) {
      split_.parallel_reduction = false;
      grid = tiles();
    }
  }

  bool queued() const { return spec_.schedule == Schedule::kStreamKDynamic; }

  bool ReducesInParallel() const {
    if (rule() != kBalanced || queued() || spec_.handwritten || spec_.stream_k_atomic) return false;
    const uint64_t cus = query_.device.cu_count;  // All of them, however few may be used.
    const uint64_t most_tiles = has(Switch::kEagerReduction) ? std::min(kMostEagerTiles, cus - 1)
                                                             : cus / kLeastParallelParts;
    return tiles() <= most_tiles && iterations() >= kLeastParallelIterations;
  }

  uint64_t GridByRule() const {
    const Environment& environment = *query_.environment;
    if (environment.fixed_grid > 0) return *environment.fixed_grid;
    switch (static_cast<GridRule>(rule())) {
      case kNoIdleWorkgroups:
        return std::min(cus_, tiles());
      case kPowerSaving:
        return PowerSavingGrid(tiles(), cus_);
      case kLeastCost:
        return LeastCostGrid(tiles(), iterations(), cus_);
      case kTilePerWorkgroup:
        return tiles();
      case kBalanced:
        if (!queued()) return BalancedGrid();
        return std::min(tiles(), cus_ * std::min(spec_.occupancy, kMostQueuedOccupancy));
      case kEveryCu:
        break;
    }
    if (environment.max_cus > 0) return std::min<uint64_t>(cus_, *environment.max_cus);
    return cus_ * std::max(environment.grid_multiplier.value_or(1), 1);
  }

  uint64_t BalancedGrid() const {
    const uint64_t grid = tiles() > cus_ ? GridForManyTiles() : GridForFewTiles();
    return Uneven(grid) && Product(tile_bytes_, grid) > query_.workspace ? tiles() : grid;
  }

  // As many workgroups as are resident at once, each with a whole number of tiles and a fraction.
  uint64_t GridForManyTiles() const {
    const bool guarded = has(Switch::kGuardedStreamK);
    const auto whole =
        static_cast<double>(std::max<uint64_t>(guarded ? 1 : 0, tiles() / resident()));
    for (const double fraction : kTileFractions) {
      if (whole + fraction == 0) continue;
      const double rounded = static_cast<double>(tiles()) / (whole + fraction) + 0.5;
      const uint64_t grid = std::max<uint64_t>(1, static_cast<uint64_t>(rounded));
      if (grid > resident()) continue;
      if (Uneven(grid) && Product(tile_bytes_, grid) > kMostPartialBytes) continue;
      if (!guarded || !SplitsCacheLines(grid)) return grid;
    }
    return IsBounded(query_) ? cus_ : tiles();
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
  uint64_t WithinFixUpLimits(uint64_t grid) const {
    const uint64_t total = Product(tiles(), iterations());
    const uint64_t most = kWorkItems / spec_.threads;
    if (iterations() >= kFixUpIterations || total / grid >= kFixUpIterations || total >= most) {
      grid = tiles() >= most ? resident() : tiles();
    }
    if (spec_.stream_k_atomic || !Uneven(grid)) return grid;
    const uint64_t counters =
        queued() ? query_.device.target->xcd_count * kCacheLineBytes / sizeof(uint32_t) : 0;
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
    const bool shares_tiles = Uneven(grid) && (iterations() > 1 || !has(Switch::kGuardedStreamK));
    return shares_tiles || !has(Switch::kTiledWorkspace) ? partials : 0;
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

bool IsModelledGridRule(int rule, Behavior behavior) {
  return rule == kEveryCu || rule == kNoIdleWorkgroups || rule == kPowerSaving ||
         rule == DefaultGridRule(behavior) ||
         (behavior.has(Switch::kAdaptiveStreamK) && rule == kTilePerWorkgroup);
}

void SplitPersistent(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                     const Query& query, uint64_t tile_area, Split& split) {
  PersistentSplitter(type, spec, call, query, tile_area, split).Run();
}

}  // namespace gemmlogic
