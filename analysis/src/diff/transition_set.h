// Groups the changes of a diff by the solutions that they lead from and to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

// Transitions in the order in which they were first seen.
class TransitionSet {
 public:
  // Returns the transition between these outcomes, which is added if it is new.
  Transition& Between(const Outcome& before, const Outcome& after);
  // Adds the changes of another set after this one's own.
  void Append(TransitionSet other);

  const std::vector<Transition>& transitions() const { return transitions_; }
  std::vector<Transition> Release() && { return std::move(transitions_); }

 private:
  using OutcomeKey = std::tuple<uintptr_t, uint32_t, bool, bool>;
  static OutcomeKey KeyOf(const Outcome& outcome);

  std::vector<Transition> transitions_;
  absl::flat_hash_map<std::pair<OutcomeKey, OutcomeKey>, size_t> places_;
};

}  // namespace gemmlogic::analysis
