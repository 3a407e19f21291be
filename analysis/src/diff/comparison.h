// Asks both sides' selectors, and tells whether their answers differ. Two ranked answers differ if
// their solutions do. Where nothing is ranked, upstream may run any solution of the pool, so two
// such answers differ if their pools do, and each differs from every ranked one. An answer that
// keeps its solution differs if only one side can launch it, or if the logic gives it another plan.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "diff/pool_difference.h"
#include "fallbacks.h"
#include "gemmlogic/analysis/diff.h"
#include "per_kind.h"

namespace gemmlogic::analysis {

// Remembers SameSolution() for a whole diff, as that is slow where a side is installed. It is
// thread-safe.
class SolutionMatcher {
 public:
  bool Same(const Solution& before, const Solution& after);

 private:
  std::mutex mutex_;
  absl::flat_hash_map<std::tuple<const TableData*, uint32_t, const TableData*, uint32_t>, bool>
      known_;
};

// Returns whether two choices of one kernel for a problem are certain to be launched alike. The
// result is empty if that takes a plan which gemmlogic cannot make.
std::optional<bool> SameLaunch(const ComparedDevice& on, const Problem& problem,
                               const Choice& before, const Choice& after);

// Returns a side's answer to a problem with why it cannot launch.
Outcome OutcomeOf(const std::optional<Choice>& choice, const Selector& selector,
                  const Problem& problem);

// Returns the row that named an answer, or Choice::kNoRow if none did.
inline uint32_t RowOf(const std::optional<Choice>& choice) {
  return choice ? choice->row : Choice::kNoRow;
}

// What the two sides give one problem.
struct Answers {
  // These are what Selector::Pick() gives. Both may be left empty if nothing is ranked and it is
  // certain that the pools are equal.
  std::optional<Choice> before;
  std::optional<Choice> after;
  bool changed = false;
};

// Compares problems on one device under one set of variables. It is thread-safe.
class Comparer {
 public:
  // The matcher must outlive it.
  Comparer(const ComparedDevice& on, SolutionMatcher& matcher)
      : on_(on), matcher_(matcher), before_(on.before), after_(on.after) {}

  const ComparedDevice& on() const { return on_; }
  Fallbacks& before() { return before_; }
  Fallbacks& after() { return after_; }

  absl::StatusOr<Answers> Compare(const Problem& problem);
  // Does the same for a problem whose ranked searches are known to give the same. The answers are
  // filled in only if they have changed.
  absl::StatusOr<Answers> CompareWhereRankedAlike(const Problem& problem);

 private:
  absl::StatusOr<PoolChange> JudgePools(const Problem& problem);
  absl::StatusOr<Answers> CompareUnranked(const Problem& problem, PoolChange pools);
  absl::StatusOr<bool> PoolsDiffer(const Problem& problem);

  const ComparedDevice on_;
  SolutionMatcher& matcher_;
  Fallbacks before_;
  Fallbacks after_;
  // This is worked out at the first need. It stays empty unless the sides have the same setting.
  std::once_flag pools_known_;
  std::optional<absl::StatusOr<PoolDifference>> pools_;
  PerKind<PoolDifference> pools_of_kind_;
};

}  // namespace gemmlogic::analysis
