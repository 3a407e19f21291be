// MD5 (RFC 1321), which compressed bundles use as their checksum.
#include <array>
#include <bit>
#include <cmath>

#include "code_object/layers.h"

namespace gemmlogic::code_object {
namespace {

using Digest = std::array<uint32_t, 4>;
constexpr size_t kBlockBytes = 64;

std::array<uint32_t, 64> Sines() {
  std::array<uint32_t, 64> sines = {};
  for (int i = 0; i < 64; ++i) sines[i] = static_cast<uint32_t>(std::abs(std::sin(i + 1)) * 0x1p32);
  return sines;
}

// Adds whole blocks to the digest.
void AddBlocks(absl::string_view blocks, Digest& digest) {
  static const std::array<uint32_t, 64> sines = Sines();
  static constexpr int kShifts[4][4] = {
      {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  for (; !blocks.empty(); blocks.remove_prefix(kBlockBytes)) {
    uint32_t words[16];
    std::memcpy(words, blocks.data(), kBlockBytes);
    auto [a, b, c, d] = digest;
    // Unrolled, the rounds take a third less time.
#pragma GCC unroll 64
    for (int i = 0; i < 64; ++i) {
      const int round = i / 16;
      const uint32_t mixed = round == 0   ? d ^ (b & (c ^ d))
                             : round == 1 ? (d & b) + (~d & c)
                             : round == 2 ? b ^ c ^ d
                                          : c ^ (b | ~d);
      const int word = round == 0 ? i : round == 1 ? 5 * i + 1 : round == 2 ? 3 * i + 5 : 7 * i;
      const uint32_t sum = a + sines[i] + words[word % 16] + mixed;
      a = d;
      d = c;
      c = b;
      b += std::rotl(sum, kShifts[round][i % 4]);
    }
    digest = {digest[0] + a, digest[1] + b, digest[2] + c, digest[3] + d};
  }
}

}  // namespace

uint64_t ShortMd5(absl::string_view bytes) {
  Digest digest = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  const size_t whole = bytes.size() - bytes.size() % kBlockBytes;
  AddBlocks(bytes.substr(0, whole), digest);

  // The rest is followed by a set bit, zeros, and the length in bits at the end of a block.
  const uint64_t bits = uint64_t{bytes.size()} * 8;
  std::string last = absl::StrCat(bytes.substr(whole), "\x80");
  last.resize(last.size() + sizeof(bits) <= kBlockBytes ? kBlockBytes : 2 * kBlockBytes);
  std::memcpy(&last[last.size() - sizeof(bits)], &bits, sizeof(bits));
  AddBlocks(last, digest);
  return uint64_t{digest[1]} << 32 | digest[0];
}

}  // namespace gemmlogic::code_object
