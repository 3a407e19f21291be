#pragma once

#include <cstdint>

#include "gemmlogic/selector/split.h"

namespace gemmlogic {

// Completes the `split` of a persistent kernel, whose tiles and iterations are filled in, with its
// grid, its reduction and its workspace. `tile_area` is the elements of one macro tile.
void SplitPersistent(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                     const Query& query, uint64_t tile_area, Split& split);

// Returns whether SplitPersistent() knows what this value of TENSILE_STREAMK_DYNAMIC_GRID does.
bool IsModelledGridRule(int rule, Behavior behavior);

}  // namespace gemmlogic
