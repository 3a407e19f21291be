// Parameters in layers: a value that one mapping leaves out comes from the layer below it.
#pragma once

#include <array>
#include <cstdint>

#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic {

// A mapping of parameters, indexed by Key, over the set that supplies what it leaves out.
class ParameterSet {
 public:
  // Makes a set without parameters.
  ParameterSet() = default;

  // Indexes `mapping`. `below` may be null; otherwise it must outlive this set. A mapping past
  // limits::kParameters counts as empty.
  ParameterSet(Node mapping, const ParameterSet* below);

  // Returns the mapping that the set was made from.
  Node node() const { return mapping_; }

  // Returns the set that supplies what this one leaves out, or null if there is none.
  const ParameterSet* below() const { return below_; }

  // Returns whether a known key stands twice in the mapping, or an unknown key stands in it at all.
  bool irregular() const { return irregular_; }

  // Returns whether the mapping is not irregular and its keys stand in the order of their names.
  bool sorted() const { return sorted_; }

  // Returns this mapping's own member for `key`, or one that is not present if it has none.
  Member own(Key key) const {
    const uint16_t slot = slots_[key.index()];
    return slot == 0 ? Member() : members_[slot - 1];
  }

  // Returns the value of `key` in the highest set that has it, or an absent node if none does.
  // Node::integer() says why it is forced inline.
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

  // Returns where the value of `key` stands in this set, else in the set directly below. If neither
  // has it, the result is where this mapping starts.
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
