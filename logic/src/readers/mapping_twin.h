// Collects the members of a block mapping beside those of the one before it at the same depth, its
// twin. A solution differs from its neighbour in one line of eight, so most members are taken over
// in runs, for the price of comparing their bytes.
//
//   the twin       this mapping
//   DepthU: 32     DepthU: 32      TakeRun() takes these two over with one comparison,
//   LdsPadA: 4     LdsPadA: 4
//   LdsPadB: 4     LdsPadB: 8      and stops here. The scanner reads this one and calls Add(),
//   MaxLDS: -1     MaxLDS: -1      which finds its key in the twin, so a new run starts here.
//   StaggerU: 0    StaggerU: 0     The twin's last member is never part of a run.
//
// The last member is left out because the twin has no next key to show where it ends.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/logic/document.h"
#include "same_bytes.h"

namespace gemmlogic {

// The members of the latest two mappings at one depth. It refers to the text that is being scanned.
class MappingTwin {
 public:
  using Slot = document_internal::Slot;

  // Starts a mapping at `column`. The one before becomes its twin, if it had the same column.
  void Begin(int column) {
    std::swap(current_, previous_);
    previous_count_ = column == column_ ? count_ : 0;
    column_ = column;
    count_ = 0;
    twin_ = 0;
  }

  // Takes over the members whose text stands at `at` again, and moves `at` and `line` past them.
  // Another member of the same column always follows.
  void TakeRun(const char*& at, const char* end, uint32_t& line) {
    if (twin_ + 1 >= previous_count_) return;
    const Slot* slots = previous_.slots.data();
    const char* const* starts = previous_.starts.data();
    const size_t last = previous_count_ - 1;
    const char* from = starts[twin_];
    // A member has ended only if the first character of the next one is the same too.
    const char* same_to =
        from + CommonPrefix(from, at, std::min(starts[last] + 1 - from, end - at));
    const ptrdiff_t shift = at - from;
    const uint32_t lines = line - slots[twin_].line;
    Reserve(count_ + last - twin_);
    Slot* new_slot = current_.slots.data() + count_;
    const char** new_start = current_.starts.data() + count_;
    size_t next = twin_;
    for (; next < last && starts[next + 1] < same_to; ++next) {
      *new_slot = slots[next];
      new_slot++->line = slots[next].line + lines;
      *new_start++ = starts[next] + shift;
    }
    count_ += next - twin_;
    twin_ = next;
    at = starts[next] + shift;
    line = slots[next].line + lines;
  }

  // Appends a member that was read by itself and whose key stands at `start`. If the twin has that
  // key a little further on, the comparison goes on after it.
  void Add(const Slot& slot, const char* start) {
    Reserve(count_ + 1);
    current_.slots[count_] = slot;
    current_.starts[count_++] = start;
    for (size_t i = twin_; i < std::min(twin_ + kLookAhead, previous_count_); ++i) {
      if (previous_.slots[i].key == slot.key) {
        twin_ = i + 1;
        break;
      }
    }
  }

  // Returns the members that were collected since Begin().
  absl::Span<const Slot> members() const { return {current_.slots.data(), count_}; }

 private:
  // How many members in a row the one before may have that this one lacks.
  static constexpr size_t kLookAhead = 16;

  struct Members {
    std::vector<Slot> slots;
    std::vector<const char*> starts;
  };

  static ptrdiff_t CommonPrefix(const char* first, const char* second, ptrdiff_t most) {
    const auto difference = [&](ptrdiff_t offset) {
      return WordAt(first + offset) ^ WordAt(second + offset);
    };
    static_assert(std::endian::native == std::endian::little);
    ptrdiff_t size = 0;
    for (; size + 16 <= most; size += 16) {
      const uint64_t low = difference(size);
      const uint64_t high = difference(size + 8);
      if ((low | high) != 0) {
        return size + (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
      }
    }
    while (size < most && first[size] == second[size]) ++size;
    return size;
  }

  void Reserve(size_t count) {
    if (count <= current_.slots.size()) return;
    current_.slots.resize(std::max<size_t>(2 * count, 256));
    current_.starts.resize(current_.slots.size());
  }

  Members current_;
  Members previous_;
  size_t count_ = 0;
  size_t previous_count_ = 0;
  size_t twin_ = 0;  // The member of the previous mapping that is expected next.
  int column_ = -1;
};

}  // namespace gemmlogic
