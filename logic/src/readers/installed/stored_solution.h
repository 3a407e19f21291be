// One solution of a shard, on its way into the model.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/logic_file.h"
#include "readers/installed/logic_writer.h"
#include "readers/installed/packed.h"
#include "readers/installed/stored_predicate.h"

namespace gemmlogic::installed {

// Views of the parts of a stored solution.
struct StoredSolution {
  explicit StoredSolution(Packed stored);

  // Returns the value of the solution's predicate of that name, which is absent if it has none.
  Packed Tested(absl::string_view name) const;

  // Returns the name of the solution's handwritten kernel, or an empty view if it is generated.
  absl::string_view custom_name() const;

  Packed solution;
  Packed type;
  Packed sizes;
  // Its tests on the problem and on the task.
  std::vector<StoredPredicate> predicates;
};

// Returns the solution as an item of Solutions, with every parameter that it is known to have. It
// is an error if a field is missing that every release stores.
absl::StatusOr<LogicWriter::Value> WriteSolution(const StoredSolution& stored, LogicWriter& writer);

// Puts the values that the build worked out into `spec`, in place of those that the reader did.
absl::Status ApplyDerivedValues(const StoredSolution& stored, KernelSpec& spec);

// Returns whether `predicate` is a SizeCondition, which no other part of the solution implies.
bool IsSizeCondition(const StoredPredicate& predicate);

// Makes `solution` test each stored predicate, or returns an error that names one that it cannot.
absl::Status ApplyPredicates(const StoredSolution& stored, const ProblemType& type,
                             LogicSolution& solution);

}  // namespace gemmlogic::installed
