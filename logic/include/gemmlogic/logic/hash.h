// The hash behind fingerprints and checksums.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace gemmlogic {

// Returns the XXH3-64 of `bytes`. It is the same on every machine and in every release, so it may
// be stored.
uint64_t StableHash(absl::string_view bytes, uint64_t seed = 0);

}  // namespace gemmlogic
