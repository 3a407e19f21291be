// The combinations that a configuration of Composable Kernel's tile engine stands for.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/linter/tile_check.h"

namespace gemmlogic::lint {

struct TileSpace {
  // The values of M, N and K of the tile, then of the warps, then of the warp tile.
  std::array<std::vector<int>, 9> axes;
  std::vector<std::string> pipelines;

  // Saturates.
  uint64_t size() const;
  // Visits every combination, the pipeline varying fastest. The type and layout are `base`'s.
  void ForEach(TileConfig base, absl::FunctionRef<void(const TileConfig&)> visit) const;
};

// Reads `tile_config` and `trait_config.pipeline`, of at most limits::kTileCombinations. Errors
// start with `file` and the line.
absl::StatusOr<TileSpace> ParseTileSpace(absl::string_view json, absl::string_view file);

}  // namespace gemmlogic::lint
