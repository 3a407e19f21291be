#include "gemmlogic/logic/hash.h"

#define XXH_INLINE_ALL
#include "xxhash.h"

namespace gemmlogic {

uint64_t StableHash(absl::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace gemmlogic
