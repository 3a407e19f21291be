// Remembers the `key: value` entries that the scanner has read, so that it need not read the same
// text again. An entry is filed under a hash of its first line. A bucket holds one entry, and a
// newer one replaces it: forgetting is harmless, and the table stays small enough to be fast.
//
// A hit needs the whole text of the entry to stand there again, up to and including the first
// character of the next token, because only that shows that the entry ends. In
//
//     WorkGroup:           WorkGroup:
//     - 16                 - 16
//     - 16                 - 16
//     WorkGroupMapping     - 1
//
// the entry on the left is remembered with the "W" that follows it. The text on the right has the
// same first line and so the same bucket, but a "-" in that place, and is read anew.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"
#include "same_bytes.h"

namespace gemmlogic {

// The cache of one scan. It refers to the text that is being scanned.
class EntryCache {
 public:
  // One entry that was read, and how to step over it.
  struct Item {
    // From the key through the first character of the next token, which shows that the entry ends.
    absl::string_view text;
    // Equal text means the same only at an equal column and depth.
    int32_t column = -1;
    int32_t depth = 0;
    // How many lines further down, and at which column, the next token stands.
    uint32_t lines = 0;
    int32_t next_column = 0;
    document_internal::Slot slot = {};

    // Returns whether `rest`, at this column and depth, starts with this entry.
    bool Starts(absl::string_view rest, int at_column, int at_depth) const {
      return column == at_column && depth == at_depth && text.size() <= rest.size() &&
             SameBytes(text.data(), rest.data(), text.size());
    }
  };

  // Makes an empty cache of a size that suits a text of `text_bytes`.
  explicit EntryCache(size_t text_bytes)
      : buckets_(std::bit_ceil(std::clamp<size_t>(text_bytes / 16, 64, kMostBuckets))) {
    items_.reserve(std::min<size_t>(buckets_.size(), 1024));
    items_.emplace_back();
  }

  // Returns the bucket of the entry with which `rest` starts. The hash is of the line's length and
  // both its ends, where keys and values differ. Long lines, which are names and seldom come again,
  // share one bucket.
  size_t BucketOf(absl::string_view rest, int column) const {
    const char* line = rest.data();
    const auto* end =
        static_cast<const char*>(std::memchr(line, '\n', std::min(rest.size(), kLongestLine)));
    if (end == nullptr || rest.size() < sizeof(uint64_t)) return 0;
    const ptrdiff_t size = end - line;
    const auto before_end = [&](ptrdiff_t bytes) {
      return WordAt(line + std::max<ptrdiff_t>(size - bytes, 0));
    };
    const uint64_t mixed = (WordAt(line) + size + column) * 0x9e3779b97f4a7c15 ^
                           before_end(16) * 0xc2b2ae3d27d4eb4f ^
                           std::rotl(before_end(8), 29) * 0x165667b19e3779f9;
    return ((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 48) & (buckets_.size() - 1);
  }

  // Returns the item in a bucket. That of an empty bucket starts no text.
  Item& at(size_t bucket) { return items_[buckets_[bucket]]; }

  // Puts `item` into a bucket, in place of any that is there.
  void Put(size_t bucket, const Item& item) {
    if (buckets_[bucket] != 0) {
      items_[buckets_[bucket]] = item;
      return;
    }
    buckets_[bucket] = static_cast<uint16_t>(items_.size());
    items_.push_back(item);
  }

 private:
  // Few enough to stay in the first-level cache.
  static constexpr size_t kMostBuckets = 8192;
  static constexpr size_t kLongestLine = 128;

  std::vector<uint16_t> buckets_;
  std::vector<Item> items_;
};

}  // namespace gemmlogic
