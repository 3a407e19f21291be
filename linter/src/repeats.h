#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"

namespace gemmlogic::lint {

struct Repeat {
  uint32_t first;
  uint32_t again;
};

// Each index below `count` whose key an earlier one has, in ascending order.
std::vector<Repeat> FindRepeats(size_t count, absl::FunctionRef<uint64_t(size_t)> key_of);

}  // namespace gemmlogic::lint
