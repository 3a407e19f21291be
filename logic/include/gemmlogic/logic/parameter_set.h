#pragma once

#include <array>
#include <cstdint>

#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic {

// A mapping of parameters, indexed by Key, over the set that supplies what it leaves out.
class ParameterSet {
 public:
  ParameterSet() = default;
  // `below` may be null; otherwise it must outlive this set. A mapping past limits::kParameters
  // counts as empty.
  ParameterSet(Node mapping, const ParameterSet* below);

  Node node() const { return mapping_; }
  const ParameterSet* below() const { return below_; }
  // True if a known key stands twice, or if there is an unknown key at all.
  bool irregular() const { return irregular_; }
  // True if it is regular, and its keys stand in the order of their names.
  bool sorted() const { return sorted_; }

  // This mapping's own member, if it has one.
  Member own(Key key) const {
    const uint16_t slot = slots_[key.index()];
    return slot == 0 ? Member() : members_[slot - 1];
  }
  // The value in force.
  [[gnu::always_inline]] Node operator[](Key key) const {
    const ParameterSet* set = this;
    do {
      if (const uint16_t slot = set->slots_[key.index()]; slot != 0) {
        const document_internal::Slot& member = set->members_.first[slot - 1];
        return {&member.entry->value, set->members_.line + member.line};
      }
      set = set->below_;
    } while (set != nullptr);
    return {};
  }
  // Of the value here, else in the set directly below, else of this mapping.
  Position PositionOf(Key key) const;

 private:
  Node mapping_;
  decltype(mapping_.members()) members_;
  const ParameterSet* below_ = nullptr;
  bool irregular_ = false;
  bool sorted_ = false;
  std::array<uint16_t, Key::kCount + 1> slots_ = {};  // One more than the member's index.
};

}  // namespace gemmlogic
