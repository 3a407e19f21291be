// Composable Kernel's validation of Stream-K GEMM tiles, for a target that the caller names.
// These rules bind its tile engine's configurations, not logic files. All of it is pure.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic::lint {

// An extent is a size along M, N and K, in that order.
using TileExtent = std::array<int, 3>;

// Returns `extent` as it is written on the command line, such as "256x128x64".
std::string FormatExtent(const TileExtent& extent);

// A layout says whether the rows or the columns of A and of B are contiguous in memory.
struct TileLayout {
  bool row_major_a = true;
  bool row_major_b = false;
};

// A configuration is one combination of a kernel's parameters, as the tile engine would build it.
struct TileConfig {
  // One workgroup computes a tile of so many elements.
  TileExtent tile = {};
  // The workgroup has so many warps along each side.
  TileExtent warps = {};
  // One warp multiplies so many elements in a step.
  TileExtent warp_tile = {};
  // The elements of both A and B have this type.
  DataType type = DataType::kF16;
  // The pipeline decides how many copies of the tiles are kept in LDS; see LdsBuffers().
  std::string pipeline = "mem";
  // Without a layout, TileRule::kLoadCoverage and TileRule::kEpilogue are not checked.
  std::optional<TileLayout> layout;
};

// These are the rules that a configuration can break. docs/check-tile.md says what each demands.
enum class TileRule : uint8_t {
  kWarpLayout,
  kWarpTile,
  kAlignment,
  kLdsCapacity,
  kLoadCoverage,
  kEpilogue,
};

// Returns the name that the output has for `rule`, such as "warp-layout".
absl::string_view Name(TileRule rule);

// Returns the rules that `config` breaks on `target`, in the order of TileRule. The result is empty
// if it is valid.
std::vector<TileRule> CheckTile(const TileConfig& config, const Target& target);

// Returns a message on what was found and what is allowed. `broken` must be a rule that CheckTile()
// returned for the same `config` and `target`.
std::string Describe(TileRule broken, const TileConfig& config, const Target& target);

// Returns whether Composable Kernel lists warp layouts for `target`. Elsewhere every layout passes.
bool RestrictsWarpLayouts(const Target& target);

// Returns the warp tiles that Composable Kernel allows for `type` on `target`. The result is empty
// where it has no table, and every warp tile then passes.
std::vector<TileExtent> AllowedWarpTiles(const Target& target, DataType type);

// Returns how many copies of its tiles `pipeline` keeps in LDS. The result is empty for a pipeline
// that the validation does not know, which CheckTile() takes to keep one.
std::optional<int> LdsBuffers(absl::string_view pipeline);

}  // namespace gemmlogic::lint
