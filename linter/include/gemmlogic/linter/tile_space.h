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

// A space lists values for each parameter of a TileConfig, and stands for all their combinations.
struct TileSpace {
  // The axes hold the values of M, N and K of the tile, then of the warps, then of the warp tile.
  std::array<std::vector<int>, 9> axes;
  std::vector<std::string> pipelines;

  // Returns the number of combinations, or the largest uint64_t if there are more than that. It is
  // 0 if any list is empty.
  uint64_t size() const;
  // Calls `visit` with every combination, the pipeline varying fastest. Each has the type and the
  // layout of `base`.
  void ForEach(TileConfig base, absl::FunctionRef<void(const TileConfig&)> visit) const;
};

// Reads `tile_config` and `trait_config.pipeline` from the JSON text of a tile engine's
// configuration. A malformed entry is an error, and so are more than limits::kTileCombinations
// combinations. Errors start with `file` and the line.
absl::StatusOr<TileSpace> ParseTileSpace(absl::string_view json, absl::string_view file);

}  // namespace gemmlogic::lint
