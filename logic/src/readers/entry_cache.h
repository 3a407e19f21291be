// Remembers the `key: value` entries that the scanner has read, so that it need not read their
// text again. Solutions repeat their keys in order, and most of their values: the entry that
// followed this one last time is tried first, and one comparison of bytes usually confirms it.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"

namespace gemmlogic {

class EntryCache {
 public:
  // Where a mapping stands. Equal text means the same only in an equal place.
  struct Place {
    int32_t column = -1;
    int32_t depth = 0;

    bool operator==(const Place&) const = default;
  };

  struct Item {
    // From the key through the first character of the next token, which shows that the entry ends.
    absl::string_view text;
    Place place;
    uint32_t lines = 0;
    int32_t next_column = 0;
    document_internal::Slot slot = {};
    uint32_t successor = 0;
  };

  // The entry with which `rest` starts, if it was seen before. `rest` must have a line end.
  const Item* Find(absl::string_view rest, Place place) {
    uint32_t index = items_[last_].successor;
    if (!Matches(items_[index], rest, place)) {
      const auto found = by_first_line_.find(KeyOf(rest, place));
      if (found == by_first_line_.end() || !Matches(items_[found->second], rest, place)) {
        return nullptr;
      }
      index = items_[last_].successor = found->second;
    }
    last_ = index;
    return &items_[index];
  }

  // To be taken before an entry is read, as the entries inside it move it on.
  uint32_t last() const { return last_; }

  void Add(uint32_t predecessor, const Item& item) {
    if (items_.size() == kCapacity) return;
    last_ = items_[predecessor].successor = static_cast<uint32_t>(items_.size());
    by_first_line_[KeyOf(item.text, item.place)] = last_;
    items_.push_back(item);
  }

 private:
  // Bounds the memory that a file of nothing but distinct entries takes.
  static constexpr size_t kCapacity = size_t{1} << 20;

  static bool Matches(const Item& item, absl::string_view rest, Place place) {
    return item.place == place && item.text.size() <= rest.size() &&
           std::memcmp(item.text.data(), rest.data(), item.text.size()) == 0;
  }
  // A collision costs only a miss.
  static uint64_t KeyOf(absl::string_view text, Place place) {
    return absl::HashOf(text.substr(0, text.find('\n'))) + place.column;
  }

  std::vector<Item> items_ = {Item()};  // The first matches nothing.
  absl::flat_hash_map<uint64_t, uint32_t> by_first_line_;
  uint32_t last_ = 0;
};

}  // namespace gemmlogic
