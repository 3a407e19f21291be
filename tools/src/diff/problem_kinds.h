// The problems, sizes aside, that reach a problem type.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/problem.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic::tools {

// The type's plain problem, and of an f32 type the xf32 problem that falls back to it. Whatever
// accepts one of these with an epilogue accepts it without. None if no problem reaches the type.
std::vector<Problem> PlainKinds(const ProblemType& type);

// The searches that a kind of problem can take: its own, and for xf32 then that of f32.
class Searches {
 public:
  Searches(Problem kind, const Device& device, Behavior behavior);

  const std::vector<Query>& queries() const { return queries_; }
  // Whether they look into the tables of one of these types.
  bool ReachAny(absl::Span<const ProblemType> types) const;

 private:
  std::vector<Query> queries_;
};

// The problem types of one side on one target.
struct SideTypes {
  std::vector<ProblemType> types;
  Behavior behavior;
};

// The plain kinds of the `affected` types with every combination of the epilogues that they offer.
// Kinds that all types of both sides treat alike get the same answers at every size, so the
// plainest stands for them all.
std::vector<Problem> DistinctKinds(const std::vector<ProblemType>& affected,
                                   const SideTypes& before, const SideTypes& after,
                                   const Device& device);

}  // namespace gemmlogic::tools
