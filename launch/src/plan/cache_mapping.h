// The workgroup mapping that ROCm 7.2 chooses for a Stream-K kernel that leaves it to the host.
#pragma once

#include <cstdint>

#include "plan/call.h"

namespace gemmlogic {

// The values that are passed for WorkGroupMapping and WorkGroupMappingXCC.
struct CacheMapping {
  int32_t mapping;
  uint32_t xcc;
};

// Returns the width of a block of tiles that is as square as one die's CUs allow.
int32_t SquareMapping(uint64_t cus, uint64_t dies);

// Returns the mapping under which upstream expects the dies' caches to load least.
CacheMapping ChooseCacheMapping(const Call& call);

}  // namespace gemmlogic
