// Where a SizeAxis stands in a problem and in the key of a row.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gemmlogic/analysis/sweep.h"

namespace gemmlogic::analysis {

// Returns the axis's index in a SizeKey.
inline size_t PlaceOf(SizeAxis axis) { return static_cast<size_t>(axis); }

// Returns the member of a problem that holds this size.
inline int64_t Problem::* MemberOf(SizeAxis axis) {
  constexpr int64_t Problem::* kMembers[] = {&Problem::m, &Problem::n, &Problem::batch,
                                             &Problem::k};
  return kMembers[PlaceOf(axis)];
}

}  // namespace gemmlogic::analysis
