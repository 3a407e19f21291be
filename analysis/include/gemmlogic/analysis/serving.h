// What one call of hipBLASLt gets, with all that is known about it. Sweeps, coverage and diff
// report their problems in this form. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "gemmlogic/launch/facts.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::analysis {

// How a device serves one problem. Its solution is valid while the library lives.
struct Serving {
  // Returns whether the ranked search answers the problem.
  bool ranked() const { return choice && !choice->unranked; }
  // Returns whether an Equality or Range row answers the problem.
  bool tuned() const;
  // Returns why the problem has no ranked answer, or why that cannot launch. The text is empty if
  // neither is so.
  std::string Trouble() const;

  // What runs, as Selector::Pick() gives it. It is empty if no solution accepts the problem.
  std::optional<Choice> choice;
  // If the choice is a Fallback, the size of its pool, and else 0.
  size_t pool_size = 0;
  // The counts of the choice's launch. They mean something only if there is a choice.
  LaunchFacts facts;
  // Why the choice cannot be launched. It is empty if nothing is known against it.
  std::string refusal;
};

// Selects for `problem` as a call of hipBLASLt does. A problem without a solution is no error.
absl::StatusOr<Serving> ServingOf(const Selector& selector, const Problem& problem);

// Returns the serving by a choice that `selector` has made for `problem`.
Serving ServingOf(const Selector& selector, const Problem& problem, const Choice& choice);

// Returns the serving by the fallback that `selector` has found for `problem`.
Serving ServingOf(const Selector& selector, const Problem& problem, const Fallback& fallback);

// Returns how far a problem is from the row that answered it: the largest factor by which its M, N,
// K or batch count differs from the row's, which is 1 within the row. It is empty if no row named
// the choice. A size of 0 counts as 1.
std::optional<double> RowDistance(const Choice& choice, const Problem& problem);

}  // namespace gemmlogic::analysis
