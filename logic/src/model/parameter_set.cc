#include "gemmlogic/logic/parameter_set.h"

#include <utility>

#include "gemmlogic/logic/limits.h"

namespace gemmlogic {

ParameterSet::ParameterSet(Node mapping, const ParameterSet* below)
    : mapping_(mapping), members_(mapping.members()), below_(below) {
  if (mapping.size() > limits::kParameters) return;
  uint16_t count = 0;
  uint16_t overwritten = 0;
  uint16_t previous = 0;
  int steps = 0;  // Negative once a key stands before one that it should follow.
  for (Member member : members_) {
    const uint16_t key = member.key().index();
    steps |= key - std::exchange(previous, key);
    overwritten |= std::exchange(slots_[key], ++count);
  }
  uint16_t& unknown = slots_[Key().index()];
  irregular_ = (overwritten | unknown) != 0;
  sorted_ = !irregular_ && steps >= 0;
  unknown = 0;
}

Position ParameterSet::PositionOf(Key key) const {
  for (const ParameterSet* set : {this, below_}) {
    if (set != nullptr && set->own(key).present()) return set->own(key).value().position();
  }
  return mapping_.position();
}

}  // namespace gemmlogic
