#include "gemmlogic/internal/byte_vectors.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"

namespace gemmlogic::test {
namespace {

TEST(ByteVectors, BothWaysGiveEveryMask) {
  for (uint64_t mask = 0; mask <= UINT16_MAX; ++mask) {
    ByteVector bytes = {};
    for (int i = 0; i < kVectorSize; ++i) bytes[i] = mask >> i & 1;
    ASSERT_EQ(PortableMaskOf(bytes == 1), mask);
    ASSERT_EQ(MaskOf(bytes == 1), mask);
  }
}

// The buffers have no byte to spare, so that a sanitizer sees any read past them.
TEST(ByteVectors, ACommonPrefixEndsAtADifferenceOrEitherBound) {
  for (const ptrdiff_t readable : {1, 31, 32, 33, 64, 95}) {
    const std::vector<char> first(readable, 'a');
    for (ptrdiff_t difference = 0; difference <= readable; ++difference) {
      std::vector<char> second = first;
      if (difference < readable) second[difference] = 'b';
      for (const ptrdiff_t most : {0, 5, 32, 40, 200}) {
        ASSERT_EQ(CommonPrefix(first.data(), second.data(), most, readable),
                  std::min(difference, most));
      }
    }
  }
}

}  // namespace
}  // namespace gemmlogic::test
