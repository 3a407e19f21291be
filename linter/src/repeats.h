// Finds the items of a list that have the same key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"

namespace gemmlogic::lint {

// The item at index `again` has the key that first stood at index `first`.
struct Repeat {
  uint32_t first;
  uint32_t again;
};

// Returns a Repeat for each index below `count` whose key an earlier one has, in ascending order.
// The result is empty if all keys differ.
std::vector<Repeat> FindRepeats(size_t count, absl::FunctionRef<uint64_t(size_t)> key_of);

}  // namespace gemmlogic::lint
