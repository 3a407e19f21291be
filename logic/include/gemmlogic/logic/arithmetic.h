// Integer arithmetic on sizes that come from users and may be huge.
#pragma once

#include <cstdint>
#include <limits>

namespace gemmlogic {

// The value that stands for a result too large for 64 bits.
inline constexpr uint64_t kSaturated = std::numeric_limits<uint64_t>::max();

// Returns `value` divided by `divisor`, rounded up. `divisor` must be positive.
constexpr uint64_t CeilDiv(uint64_t value, uint64_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

// Returns the product of non-negative factors, or kSaturated if it does not fit.
template <typename... Rest>
constexpr uint64_t Product(uint64_t first, uint64_t second, Rest... rest) {
  uint64_t product = 0;
  if (__builtin_mul_overflow(first, second, &product)) product = kSaturated;
  if constexpr (sizeof...(rest) == 0) {
    return product;
  } else {
    return Product(product, rest...);
  }
}

// Returns the sum of two values, or kSaturated if it does not fit.
constexpr uint64_t Sum(uint64_t first, uint64_t second) {
  uint64_t sum = 0;
  return __builtin_add_overflow(first, second, &sum) ? kSaturated : sum;
}

}  // namespace gemmlogic
