#include "diff/transition_set.h"

namespace gemmlogic::analysis {

TransitionSet::OutcomeKey TransitionSet::KeyOf(const Outcome& outcome) {
  if (!outcome.choice) return {};
  const Solution& solution = outcome.choice->solution;
  return {reinterpret_cast<uintptr_t>(&solution.table().data()), solution.slot(),
          outcome.refusal.empty(), outcome.choice->unranked};
}

Transition& TransitionSet::Between(const Outcome& before, const Outcome& after) {
  const auto [place, added] =
      places_.try_emplace({KeyOf(before), KeyOf(after)}, transitions_.size());
  if (added) transitions_.push_back({before, after});
  return transitions_[place->second];
}

void TransitionSet::Append(TransitionSet other) {
  for (Transition& transition : other.transitions_) {
    std::vector<Change> more = std::move(transition.changes);
    std::vector<Change>& changes = Between(transition.before, transition.after).changes;
    if (changes.empty()) {
      changes = std::move(more);
    } else {
      changes.insert(changes.end(), more.begin(), more.end());
    }
  }
}

}  // namespace gemmlogic::analysis
