#include "gemmlogic/logic/parameter_set.h"

#include <utility>

#include "gemmlogic/logic/limits.h"

namespace gemmlogic {

ParameterSet::ParameterSet(Node mapping, const ParameterSet* below)
    : mapping_(mapping), members_(mapping.members()), below_(below) {
  if (mapping.size() > limits::kParameters) return;
  uint16_t count = 0;
  int previous = -1;
  int steps = 0;  // Negative once a key does not come after the one before it.
  for (const Member member : mapping.members()) {
    const int key = member.key().index();
    steps |= key - 1 - std::exchange(previous, key);
    slots_[key] = ++count;
  }
  uint16_t& unknown = slots_[Key().index()];
  // Keys in ascending order cannot repeat.
  const auto distinct_keys = [&] {
    uint16_t keys = 0;
    for (const uint16_t slot : slots_) keys = static_cast<uint16_t>(keys + (slot != 0));
    return keys;
  };
  irregular_ = unknown != 0 || (steps < 0 && distinct_keys() != count);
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
