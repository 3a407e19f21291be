// Finds the kinds of problem, sizes aside, that have to be asked to see all of a problem type.
//
// A type that offers a bias and an activation can be asked in dozens of ways, and asking each at
// every size would be slow. But whether a type takes a kind does not depend on the size. So each
// kind is put to all the types of both sides once, and kinds with the same verdicts are merged.
//
// For example, take one file without epilogues and one with a bias and activations. The plain
// problem is accepted by both. "+bias", "+gelu", "+relu" and "+bias +gelu" are all accepted by the
// second alone. That leaves two kinds to compare: the plain one and "+bias".
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/problem.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic::analysis {

// Returns the type's plain problem, and where that multiplies f32 also the same asked as xf32.
// Whatever accepts one of these with an epilogue accepts it without. There are none if no problem
// reaches the type.
std::vector<Problem> PlainKinds(const ProblemType& type);

// The searches that a kind of problem can take, which are the selector's Attempts().
class Searches {
 public:
  Searches(const Problem& kind, const Device& device, Behavior behavior);

  const std::vector<Query>& queries() const { return queries_; }
  // Returns whether they look into the tables of one of these types.
  bool ReachAny(absl::Span<const ProblemType> types) const;

 private:
  std::vector<Query> queries_;
};

// The problem types of one side on one target.
struct SideTypes {
  std::vector<ProblemType> types;
  Behavior behavior;
};

// Returns the plain kinds of the `affected` types with every combination of the epilogues that they
// offer. Kinds that all types of both sides treat alike get the same answers at every size, so the
// plainest stands for them all.
std::vector<Problem> DistinctKinds(const std::vector<ProblemType>& affected,
                                   const SideTypes& before, const SideTypes& after,
                                   const Device& device);

}  // namespace gemmlogic::analysis
