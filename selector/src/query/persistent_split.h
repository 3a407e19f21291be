// The split of a kernel whose workgroups loop over tiles.
#pragma once

#include <cstdint>

#include "gemmlogic/selector/split.h"

namespace gemmlogic {

// Stream-K cuts a tile only into parts of at least so many iterations, unless a variable says more.
inline constexpr uint64_t kLeastIterationsPerPart = 8;

// Completes the `split` of a persistent kernel, whose tiles and iterations are filled in, with its
// grid, its reduction and its workspace. `tile_area` is the elements of one macro tile.
void SplitPersistent(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                     const Query& query, uint64_t tile_area, Split& split);

// Returns whether SplitPersistent() knows what this value of TENSILE_STREAMK_DYNAMIC_GRID does.
bool IsModelledGridRule(int rule, Behavior behavior);

}  // namespace gemmlogic
