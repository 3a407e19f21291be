// Remembers the short `key: value` lines that the scanner has read, so that it need not read the
// same line again, and so that the rules judge it once. A bucket holds one line, and a newer one
// replaces it: forgetting is harmless, and the table stays small enough to be fast. With
// absl::flat_hash_map in its place, lint takes 5% longer.
//
// Only a value that ends on the line of its key is kept. It means the same wherever that line
// stands at the same column and depth, so a hit needs no look at the lines around it or at earlier
// text.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "gemmlogic/internal/byte_vectors.h"
#include "gemmlogic/logic/document.h"

namespace gemmlogic {

// The cache of one scan.
class EntryCache {
 public:
  using Entry = document_internal::Entry;

  // A line is the text after its colon, with zeros behind it, and in the last four bytes its key,
  // column and depth.
  struct Line {
    ByteVector low;
    ByteVector high;
  };

  // Makes an empty cache of a size that suits a text of `text_bytes`.
  explicit EntryCache(size_t text_bytes)
      : buckets_(std::bit_ceil(std::clamp<size_t>(text_bytes / 16, 64, kMostBuckets))) {
    items_.reserve(std::min<size_t>(buckets_.size(), 1024));
    items_.emplace_back();
  }

  // Makes `line` of what stands between a colon and the line feed, and returns that line feed. It
  // returns null for a line that is not kept. The text of the scan ends at `end`.
  static const char* Describe(Key key, int column, int depth, const char* after_colon,
                              const char* end, Line& line) {
    if (!key.known() || column > UINT8_MAX || end - after_colon < 2 * kVectorSize) return nullptr;
    const auto low = LoadFrom<ByteVector>(after_colon);
    const auto high = LoadFrom<ByteVector>(after_colon + kVectorSize);
    const int size = std::countr_zero(MaskOf(low == '\n') | MaskOf(high == '\n') << kVectorSize);
    if (size > kLongestValue) return nullptr;
    const uint8_t* keep = kOnesThenZeros.data() + 2 * kVectorSize - size;
    const WordVector place = {0, 0, 0,
                              static_cast<uint32_t>(key.index() << 16 | column << 8 | depth)};
    line = {low & LoadFrom<ByteVector>(keep),
            (high & LoadFrom<ByteVector>(keep + kVectorSize)) | std::bit_cast<ByteVector>(place)};
    return after_colon + size;
  }

  // Returns the entry that was put in for `line`, or null if there is none or it is forgotten.
  const Entry* Find(const Line& line) const {
    const Item& item = items_[buckets_[BucketOf(line)]];
    const uint64_t same = MaskOf((item.line.low == line.low) & (item.line.high == line.high));
    return same == UINT16_MAX ? item.entry : nullptr;
  }

  void Put(const Line& line, const Entry* entry) {
    uint16_t& index = buckets_[BucketOf(line)];
    if (index == 0) {
      index = static_cast<uint16_t>(items_.size());
      items_.emplace_back();
    }
    items_[index] = {line, entry};
  }

 private:
  struct Item {
    Line line = {};
    const Entry* entry = nullptr;
  };

  static constexpr size_t kMostBuckets = 8192;
  static constexpr int kLongestValue = sizeof(Line) - sizeof(uint32_t);
  static constexpr auto kOnesThenZeros = [] {
    std::array<uint8_t, 2 * sizeof(Line)> bytes = {};
    std::fill_n(bytes.begin(), sizeof(Line), UINT8_MAX);
    return bytes;
  }();

  size_t BucketOf(const Line& line) const {
    const auto [first, second] = std::bit_cast<std::array<uint64_t, 2>>(line.low + line.high);
    const uint64_t mixed = first * 0x9e3779b97f4a7c15 + std::rotl(second, 24) * 0xc2b2ae3d27d4eb4f;
    return (mixed >> 51) & (buckets_.size() - 1);
  }

  // Each is an index into `items_`, whose first stands for an empty bucket.
  std::vector<uint16_t> buckets_;
  std::vector<Item> items_;
};

}  // namespace gemmlogic
