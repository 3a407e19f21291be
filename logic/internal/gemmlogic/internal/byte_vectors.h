// Looks at sixteen bytes at a time. The vector types are the compiler's, so this is portable but
// for MaskOf(), which is one instruction on x86 and some arithmetic elsewhere. That instruction
// saves 8% of a full lint, and compiling the scanner for AVX2 saves no more. This header is not
// installed.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace gemmlogic {

static_assert(std::endian::native == std::endian::little);

inline constexpr ptrdiff_t kVectorSize = 16;
using ByteVector = uint8_t __attribute__((vector_size(kVectorSize)));
using WordVector = uint32_t __attribute__((vector_size(kVectorSize)));
// Comparing two ByteVectors gives this, with -1 where the comparison holds and 0 elsewhere.
using ByteVerdicts = decltype(ByteVector() == ByteVector());

// These read and write a T at a place that need not be aligned.
template <typename T>
T LoadFrom(const void* place) {
  T value;
  std::memcpy(&value, place, sizeof(value));
  return value;
}
template <typename T>
void StoreAt(void* place, T value) {
  std::memcpy(place, &value, sizeof(value));
}

// Returns a number whose bit i is verdict i. The product gathers one bit of each byte at the top.
inline uint64_t PortableMaskOf(ByteVerdicts verdicts) {
  const auto gather = [](uint64_t half) {
    return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
  };
  const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(verdicts);
  return gather(low) | gather(high) << 8;
}

// Returns the same as PortableMaskOf(), in the machine's quickest way.
inline uint64_t MaskOf(ByteVerdicts verdicts) {
#ifdef __SSE2__
  return static_cast<uint32_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(verdicts)));
#else
  return PortableMaskOf(verdicts);
#endif
}

// Returns how many bytes at `first` and at `second` are the same, up to the lesser of `most` and
// `readable`. It may read up to `readable` bytes of each.
inline ptrdiff_t CommonPrefix(const char* first, const char* second, ptrdiff_t most,
                              ptrdiff_t readable) {
  constexpr ptrdiff_t kStep = 2 * kVectorSize;
  const auto same = [&](ptrdiff_t offset) {
    return LoadFrom<ByteVector>(first + offset) == LoadFrom<ByteVector>(second + offset);
  };
  ptrdiff_t size = 0;
  for (const ptrdiff_t end = std::min(most, readable - kStep + 1); size < end; size += kStep) {
    const ByteVerdicts low = same(size);
    const ByteVerdicts high = same(size + kVectorSize);
    if (MaskOf(low & high) == UINT16_MAX) continue;
    return std::min(size + std::countr_one(MaskOf(low) | MaskOf(high) << kVectorSize), most);
  }
  while (size < std::min(most, readable) && first[size] == second[size]) ++size;
  return std::min(size, most);
}

}  // namespace gemmlogic
