// Asks both sides' selectors, and groups the answers that differ. Two ranked answers differ if
// their solutions do. Where nothing is ranked, upstream may run any solution of the pool, so two
// such answers differ if their pools do, and each differs from every ranked one. An answer that
// keeps its solution differs if only one side can launch it, or if the logic gives it another plan.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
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
  std::map<std::pair<OutcomeKey, OutcomeKey>, size_t> places_;
};

// Remembers SameSolution() for a whole diff, as that is slow where a side is installed. It is
// thread-safe.
class SolutionMatcher {
 public:
  bool Same(const Solution& before, const Solution& after);

 private:
  std::mutex mutex_;
  std::map<std::tuple<uintptr_t, uint32_t, uintptr_t, uint32_t>, bool> known_;
};

// Returns whether two choices of one kernel for a problem are certain to be launched alike. The
// result is empty if that takes a plan which gemmlogic cannot make.
std::optional<bool> SameLaunch(const ComparedDevice& on, const Problem& problem,
                               const Choice& before, const Choice& after);

// Asks both sides for the study's problem at each of the sizes, and returns the answers that
// differ. `number` is what the changes call the study, and `devices` are its own, in order.
absl::StatusOr<TransitionSet> CompareSizes(const Study& study, uint32_t number,
                                           absl::Span<const ComparedDevice* const> devices,
                                           absl::Span<const SizeKey> sizes,
                                           SolutionMatcher& matcher, int jobs);

}  // namespace gemmlogic::analysis
