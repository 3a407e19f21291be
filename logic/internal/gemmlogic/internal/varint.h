// A varint is a number in groups of seven bits, the lowest first, with the top bit of each byte set
// if another follows. Compiled libraries hold them, so the coding can never change. This header is
// not installed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "absl/types/span.h"

namespace gemmlogic {

// No varint of an unsigned `Number` is longer.
template <typename Number>
inline constexpr size_t kVarintBytes = (std::numeric_limits<Number>::digits + 6) / 7;

// Writes a varint through the iterator `out`, and returns where it ends.
template <typename Out>
Out WriteVarint(uint64_t value, Out out) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<uint8_t>(value | 0x80);
  *out++ = static_cast<uint8_t>(value);
  return out;
}

// Reads bytes in order, and stays within them whatever they hold.
class ByteReader {
 public:
  explicit ByteReader(absl::Span<const uint8_t> bytes) : next_(bytes.begin()), end_(bytes.end()) {}

  bool done() const { return next_ == end_; }

  // These read zeros past the end.
  uint8_t Byte() { return done() ? 0 : *next_++; }
  template <typename Number = uint32_t>
  Number Varint() {
    Number value = 0;
    for (int shift = 0; shift < std::numeric_limits<Number>::digits; shift += 7) {
      const Number byte = Byte();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    return value;
  }

  // Takes the next `count` bytes, or as many as are left.
  absl::Span<const uint8_t> Bytes(size_t count = SIZE_MAX) {
    const absl::Span<const uint8_t> bytes(next_, std::min<size_t>(count, end_ - next_));
    next_ = bytes.end();
    return bytes;
  }

 private:
  const uint8_t* next_;
  const uint8_t* end_;
};

}  // namespace gemmlogic
