#include "gemmlogic/logic/parameter_set.h"

#include <algorithm>

#include "gemmlogic/logic/limits.h"

namespace gemmlogic {

ParameterSet::ParameterSet(Node mapping, const ParameterSet* below)
    : mapping_(mapping), below_(below) {
  const size_t count =
      mapping.is_mapping() ? std::min<size_t>(mapping.size(), limits::kParameters) : 0;
  uint16_t overwritten = 0;
  for (size_t i = 0; i < count; ++i) {
    uint16_t& slot = slots_[mapping.member(i).key().index()];
    overwritten |= slot;
    slot = static_cast<uint16_t>(i + 1);
  }
  uint16_t& unknown = slots_[Key().index()];
  irregular_ = (overwritten | unknown) != 0;
  unknown = 0;
}

Position ParameterSet::PositionOf(Key key) const {
  for (const ParameterSet* set : {this, below_}) {
    if (set != nullptr && set->own(key).present()) return set->own(key).value().position();
  }
  return mapping_.position();
}

}  // namespace gemmlogic
