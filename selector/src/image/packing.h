// The two codings that, beside varints, keep a compiled library small. Their readers stay within
// the bytes that they are given, whatever those hold.
//
// Deltas store a sequence of records that resemble their neighbours. A record is taken as 32-bit
// words. It is stored as a mask with a bit for each word that differs from the record before, and
// then a varint for each such difference, with its sign in the lowest bit. The record before the
// first is all zeros. Deltas can only be read in order.
//
// Packed numbers are an array in which every number has as many bits as the largest needs. A byte
// with that width comes first, and seven spare bytes last, so that any number is one load. An array
// of zeros may be left empty.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/internal/varint.h"

namespace gemmlogic {

using ByteString = std::vector<uint8_t>;

// Writes or reads one sequence of deltas.
template <typename Record>
class DeltaCoder {
 public:
  static constexpr size_t kWords = sizeof(Record) / sizeof(uint32_t);
  static constexpr size_t kMaskBytes = (kWords + 7) / 8;  // No record takes fewer bytes.

  void Write(const Record& record, ByteString& out) {
    const auto words = std::bit_cast<Words>(record);
    uint64_t mask = 0;
    for (size_t i = 0; i < kWords; ++i) mask |= uint64_t{words[i] != last_[i]} << i;
    uint8_t bytes[kMaskBytes + kVarintBytes<uint32_t> * kWords];
    std::memcpy(bytes, &mask, kMaskBytes);
    uint8_t* end = bytes + kMaskBytes;
    for (; mask != 0; mask &= mask - 1) {
      const uint32_t delta = words[std::countr_zero(mask)] - last_[std::countr_zero(mask)];
      end = WriteVarint(delta << 1 ^ (0 - (delta >> 31)), end);
    }
    out.insert(out.end(), bytes, end);
    last_ = words;
  }

  Record Read(ByteReader& in) {
    uint64_t mask = 0;
    for (size_t i = 0; i < kMaskBytes; ++i) mask |= uint64_t{in.Byte()} << (8 * i);
    for (mask &= (uint64_t{1} << kWords) - 1; mask != 0; mask &= mask - 1) {
      const uint32_t signed_delta = in.Varint();
      last_[std::countr_zero(mask)] += signed_delta >> 1 ^ (0 - (signed_delta & 1));
    }
    return std::bit_cast<Record>(last_);
  }

 private:
  static_assert(kWords < 64);
  using Words = std::array<uint32_t, kWords>;

  Words last_ = {};
};

// A view of packed numbers.
class PackedNumbers {
 public:
  // Packs the field of each record. Only an array that `may_be_empty` is left so if all are zero.
  template <typename Record>
  static ByteString Pack(absl::Span<const Record> records, uint32_t Record::* field,
                         bool may_be_empty) {
    uint32_t all = may_be_empty ? 0 : 1;
    for (const Record& record : records) all |= record.*field;
    if (all == 0 || records.empty()) return {};
    const auto width = static_cast<uint8_t>(std::bit_width(all));
    ByteString bytes(BytesFor(records.size(), width));
    bytes[0] = width;
    uint8_t* out = &bytes[1];
    uint64_t pending = 0;
    int pending_bits = 0;
    for (const Record& record : records) {
      pending |= uint64_t{record.*field} << pending_bits;
      pending_bits += width;
      std::memcpy(out, &pending, sizeof(pending));
      out += pending_bits / 8;
      pending >>= pending_bits / 8 * 8;
      pending_bits %= 8;
    }
    return bytes;
  }

  // Views `bytes` as `count` numbers. Returns false if they are not that.
  bool View(absl::Span<const uint8_t> bytes, uint64_t count) {
    if (bytes.empty()) return true;
    width_ = bytes[0];
    bits_ = bytes.data() + 1;
    return width_ >= 1 && width_ <= 32 && bytes.size() == BytesFor(count, width_);
  }

  uint32_t operator[](uint64_t index) const {
    uint64_t word = 0;
    std::memcpy(&word, bits_ + index * width_ / 8, sizeof(word));
    return static_cast<uint32_t>(word >> index * width_ % 8 & ((uint64_t{1} << width_) - 1));
  }

 private:
  static constexpr uint8_t kZeros[8] = {};

  static uint64_t BytesFor(uint64_t count, uint64_t width) {
    return 1 + (count * width + 7) / 8 + 7;
  }

  const uint8_t* bits_ = kZeros;
  uint8_t width_ = 0;
};

}  // namespace gemmlogic
