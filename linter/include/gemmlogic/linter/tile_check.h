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

// M, N and K.
using TileExtent = std::array<int, 3>;
// "256x128x64".
std::string FormatExtent(const TileExtent& extent);

struct TileLayout {
  bool row_major_a = true;
  bool row_major_b = false;
};

struct TileConfig {
  TileExtent tile = {};
  TileExtent warps = {};
  TileExtent warp_tile = {};
  DataType type = DataType::kF16;  // Of A and B.
  std::string pipeline = "mem";
  // Without one, kLoadCoverage and kEpilogue are not checked.
  std::optional<TileLayout> layout;
};

enum class TileRule : uint8_t {
  kWarpLayout,
  kWarpTile,
  kAlignment,
  kLdsCapacity,
  kLoadCoverage,
  kEpilogue,
};

// "warp-layout".
absl::string_view Name(TileRule rule);

// The rules that `config` breaks on `target`; none if it is valid.
std::vector<TileRule> CheckTile(const TileConfig& config, const Target& target);
// What was found and what is allowed, for a rule that CheckTile() returned.
std::string Describe(TileRule broken, const TileConfig& config, const Target& target);

// Empty where Composable Kernel has no table: every warp tile then passes.
std::vector<TileExtent> AllowedWarpTiles(const Target& target, DataType type);
// How many copies of its tiles a pipeline keeps in LDS. Empty for one that the validation does not
// know, which it takes to keep one.
std::optional<int> LdsBuffers(absl::string_view pipeline);

}  // namespace gemmlogic::lint
