// Comparisons of short runs of bytes, for the scanner and the schema.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace gemmlogic {

// Returns the eight bytes at `bytes`, which need not be aligned.
inline uint64_t WordAt(const char* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

// Returns whether two runs of `size` bytes are equal. For the length of a key or a line it needs no
// call and no branch on the size.
inline bool SameBytes(const char* first, const char* second, size_t size) {
  if (size < 8 || size > 32) return std::memcmp(first, second, size) == 0;
  const auto difference = [&](size_t offset) {
    offset = std::min(offset, size - 8);
    return WordAt(first + offset) ^ WordAt(second + offset);
  };
  return (difference(0) | difference(8) | difference(16) | difference(24)) == 0;
}

}  // namespace gemmlogic
