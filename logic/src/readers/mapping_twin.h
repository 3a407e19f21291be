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
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "document_builder.h"
#include "gemmlogic/internal/byte_vectors.h"

namespace gemmlogic {

// This holds the members of the latest two mappings at one depth. It refers to the text that is
// being scanned.
class MappingTwin {
 public:
  using Slot = DocumentBuilder::Slot;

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
    same_bytes_ = 0;
    if (twin_ + 1 >= previous_count_) return;
    Reserve(count_ + previous_count_ - twin_);
    const Slot* slots = previous_.slots.data() + twin_;
    const char* const* starts = previous_.starts.data() + twin_;
    const size_t most = previous_count_ - 1 - twin_;
    // A member has ended only if the first character of the next one is the same too.
    const char* same_to =
        starts[0] + CommonPrefix(starts[0], at, starts[most] + 1 - starts[0], end - at);
    const ptrdiff_t shift = at - starts[0];
    const uint32_t lines = line - slots[0].line;
    Slot* new_slots = current_.slots.data() + count_;
    const char** new_starts = current_.starts.data() + count_;
    size_t taken = 0;
    for (; taken < most && starts[taken + 1] < same_to; ++taken) {
      DocumentBuilder::CopyLower(slots[taken], lines, new_slots + taken);
      new_starts[taken] = starts[taken] + shift;
    }
    count_ += taken;
    twin_ += taken;
    at = starts[taken] + shift;
    line = slots[taken].line + lines;
    same_bytes_ = same_to - starts[taken];
  }

  // Returns the key of the member at which TakeRun() has stopped, which is called `name`. That
  // is the twin's if the two do not differ until after the colon, and not looking it up saves 2% of
  // a full lint.
  Key KeyOf(absl::string_view name) const {
    return std::ssize(name) < same_bytes_ ? previous_.slots[twin_].key : Key::Find(name);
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

  void Reserve(size_t count) {
    if (count <= current_.slots.size()) return;
    current_.slots.resize(std::max<size_t>(2 * count, 256));
    current_.starts.resize(current_.slots.size());
  }

  Members current_;
  Members previous_;
  size_t count_ = 0;
  size_t previous_count_ = 0;
  size_t twin_ = 0;           // The member of the previous mapping that is expected next.
  ptrdiff_t same_bytes_ = 0;  // So much of that member is known to stand here again.
  int column_ = -1;
};

}  // namespace gemmlogic
