#include "gemmlogic/linter/tile_check.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/enum_set.h"
#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::lint {
namespace {

constexpr TileExtent kWarpLayouts[] = {{1, 4, 1}, {2, 2, 1}, {4, 1, 1}};
constexpr absl::string_view kSideLetters = "MNK";
// The widest load or store of one thread.
constexpr int kVectorBytes = 16;

bool Is16BitFloat(DataType type) { return type == DataType::kF16 || type == DataType::kBf16; }
bool IsInt8(DataType type) { return type == DataType::kI8; }

// Composable Kernel allows `warp_tile` on these generations for the types that `takes` is true of.
struct WarpTileRow {
  bool (*takes)(DataType);
  EnumSet<Generation> generations;
  TileExtent warp_tile;

  bool Covers(const Target& target, DataType type) const {
    return generations.contains(target.generation) && takes(type);
  }
};

using enum Generation;
constexpr EnumSet<Generation> kCdna2To4 = {kCdna2, kCdna3, kCdna4};
constexpr WarpTileRow kWarpTiles[] = {
    {Is16BitFloat, kCdna2To4, {16, 16, 16}},
    {Is16BitFloat, kCdna2To4, {16, 16, 32}},
    {Is16BitFloat, kCdna2To4, {32, 32, 8}},
    {Is16BitFloat, kCdna2To4, {32, 32, 16}},
    {Is16BitFloat, kCdna2To4, {64, 4, 16}},
    {Is8BitFloat, {kCdna3, kCdna4}, {16, 16, 32}},
    {Is8BitFloat, {kCdna3, kCdna4}, {16, 16, 64}},
    {Is8BitFloat, {kCdna4}, {16, 16, 128}},
    {Is8BitFloat, kCdna2To4, {32, 32, 16}},
    {Is8BitFloat, kCdna2To4, {32, 32, 32}},
    {Is8BitFloat, {kCdna4}, {32, 32, 64}},
    {IsInt8, {kCdna3}, {16, 16, 32}},
    {IsInt8, {kCdna3}, {32, 32, 16}},
};

std::string FormatExtents(absl::Span<const TileExtent> extents) {
  return absl::StrJoin(extents, ", ", [](std::string* out, const TileExtent& extent) {
    out->append(FormatExtent(extent));
  });
}

bool HasAllowedWarpTile(const TileConfig& config, const Target& target) {
  bool restricted = false;
  for (const WarpTileRow& row : kWarpTiles) {
    if (!row.Covers(target, config.type)) continue;
    if (row.warp_tile == config.warp_tile) return true;
    restricted = true;
  }
  return !restricted;
}

std::optional<size_t> MisalignedSide(const TileConfig& config) {
  for (size_t side = 0; side < kSideLetters.size(); ++side) {
    if (std::min({config.tile[side], config.warps[side], config.warp_tile[side]}) <= 0 ||
        config.tile[side] % Product(config.warps[side], config.warp_tile[side]) != 0) {
      return side;
    }
  }
  return std::nullopt;
}

uint64_t LdsBytes(const TileConfig& config) {
  const auto [m, n, k] = config.tile;
  if (std::min({m, n, k}) <= 0) return 0;
  return Product(Sum(m, n), k, Bytes(config.type), LdsBuffers(config.pipeline).value_or(1));
}

// The threads of one workgroup, which share the loads and stores of a tile.
struct Workgroup {
  int64_t warps;
  int64_t lanes;

  int64_t threads() const { return warps * lanes; }

  // Returns whether the lanes of a warp take whole rows of `width` elements, `vector` at a time.
  bool CoversRows(int64_t width, int64_t rows, int64_t vector) const {
    if (width % vector != 0) return false;
    if (vector * threads() > width * rows) return rows % warps == 0;
    return lanes % (width / vector) == 0;
  }

  // An operand's tile is `side` by `depth`. One that is contiguous along `side` is shuffled into
  // LDS, so it has to be covered both ways.
  bool Loads(int64_t side, int64_t depth, bool contiguous_in_depth, int element_bytes) const {
    const auto divides = [&](int64_t vector) {
      return (contiguous_in_depth ? depth : side) % vector == 0 &&
             side * depth % (vector * threads()) == 0;
    };
    int64_t vector = kVectorBytes / element_bytes;
    if (!divides(vector)) vector /= 2;
    if (!divides(vector)) vector = 1;
    return CoversRows(depth, side, vector) &&
           (contiguous_in_depth || CoversRows(side, depth, vector));
  }

  bool Stores(int64_t width, int64_t rows, int element_bytes) const {
    const int64_t vector =
        std::clamp<int64_t>(width * rows / threads(), 1, kVectorBytes / element_bytes);
    const int64_t lanes_in_row = std::min(lanes, width / vector);
    return lanes_in_row > 0 && lanes % lanes_in_row == 0;
  }
};

int OutputBytes(DataType input) {
  if (Is8BitFloat(input)) return Bytes(DataType::kF16);
  return Bytes(IsInt8(input) ? DataType::kI32 : input);
}

// These two need an allowed warp layout and an aligned tile.
void CheckDistribution(const TileConfig& config, const Target& target,
                       std::vector<TileRule>& broken) {
  const auto [m, n, k] = config.tile;
  // The bound is far above any real workgroup, and keeps the products below from overflowing.
  const uint64_t warps =
      std::min<uint64_t>(Product(config.warps[0], config.warps[1], config.warps[2]), INT32_MAX);
  const Workgroup group = {static_cast<int64_t>(warps), target.wavefront_size};
  const int bytes = std::min(Bytes(config.type), kVectorBytes / 2);
  if (!group.Loads(m, k, config.layout->row_major_a, bytes) ||
      !group.Loads(n, k, !config.layout->row_major_b, bytes)) {
    broken.push_back(TileRule::kLoadCoverage);
  }
  if (!group.Stores(n, m / config.warps[0], OutputBytes(config.type))) {
    broken.push_back(TileRule::kEpilogue);
  }
}

}  // namespace

std::string FormatExtent(const TileExtent& extent) { return absl::StrJoin(extent, "x"); }

absl::string_view Name(TileRule rule) {
  switch (rule) {
    case TileRule::kWarpLayout:
      return "warp-layout";
    case TileRule::kWarpTile:
      return "warp-tile";
    case TileRule::kAlignment:
      return "alignment";
    case TileRule::kLdsCapacity:
      return "lds-capacity";
    case TileRule::kLoadCoverage:
      return "load-coverage";
    case TileRule::kEpilogue:
      return "epilogue";
  }
  return {};
}

std::vector<TileRule> CheckTile(const TileConfig& config, const Target& target) {
  const bool laid_out =
      !RestrictsWarpLayouts(target) || std::ranges::count(kWarpLayouts, config.warps) != 0;
  const bool aligned = !MisalignedSide(config);
  std::vector<TileRule> broken;
  if (!laid_out) broken.push_back(TileRule::kWarpLayout);
  if (!HasAllowedWarpTile(config, target)) broken.push_back(TileRule::kWarpTile);
  if (!aligned) broken.push_back(TileRule::kAlignment);
  if (LdsBytes(config) > static_cast<uint64_t>(target.lds_bytes)) {
    broken.push_back(TileRule::kLdsCapacity);
  }
  if (config.layout && laid_out && aligned) CheckDistribution(config, target, broken);
  return broken;
}

std::string Describe(TileRule broken, const TileConfig& config, const Target& target) {
  switch (broken) {
    case TileRule::kWarpLayout:
      return absl::StrCat("warps ", FormatExtent(config.warps), " are not one of ",
                          FormatExtents(kWarpLayouts));
    case TileRule::kWarpTile:
      return absl::StrCat("warp tile ", FormatExtent(config.warp_tile), " is not one of ",
                          FormatExtents(AllowedWarpTiles(target, config.type)));
    case TileRule::kAlignment: {
      const size_t side = MisalignedSide(config).value_or(0);
      return absl::StrCat("tile ", kSideLetters.substr(side, 1), " of ", config.tile[side],
                          " is not a positive multiple of ", config.warps[side], " warps x ",
                          config.warp_tile[side]);
    }
    case TileRule::kLdsCapacity:
      return absl::StrCat("the tiles of A and B take ", LdsBytes(config), " bytes",
                          LdsBuffers(config.pipeline) > 1 ? " double-buffered" : "", ", and ",
                          target.name, " has ", target.lds_bytes);
    case TileRule::kLoadCoverage:
      return absl::StrCat("the vector loads of a warp of ", target.wavefront_size,
                          " do not cover whole rows of the tiles of A and B");
    case TileRule::kEpilogue:
      return absl::StrCat("the vector stores of a warp of ", target.wavefront_size,
                          " do not cover whole rows of ", config.tile[1], " elements");
  }
  return {};
}

bool RestrictsWarpLayouts(const Target& target) { return kCdna2To4.contains(target.generation); }

std::vector<TileExtent> AllowedWarpTiles(const Target& target, DataType type) {
  std::vector<TileExtent> allowed;
  for (const WarpTileRow& row : kWarpTiles) {
    if (row.Covers(target, type)) allowed.push_back(row.warp_tile);
  }
  return allowed;
}

std::optional<int> LdsBuffers(absl::string_view pipeline) {
  if (pipeline == "mem" || pipeline == "compv3") return 1;
  if (pipeline == "compv4") return 2;
  return std::nullopt;
}

}  // namespace gemmlogic::lint
