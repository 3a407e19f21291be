// One solution of a shard, on its way into the model.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/logic_file.h"
#include "readers/installed/logic_writer.h"
#include "readers/installed/packed.h"
#include "readers/installed/stored_predicate.h"

namespace gemmlogic::installed {

struct StoredSolution {
  explicit StoredSolution(Packed stored);

  // The value of its predicate of that name; absent if it has none.
  Packed Tested(absl::string_view name) const;
  // Empty unless it is handwritten.
  absl::string_view custom_name() const;

  Packed solution;
  Packed type;
  Packed sizes;
  std::vector<StoredPredicate> predicates;  // On the problem and on the task.
};

// It as an item of Solutions, with every parameter that it is known to have.
absl::StatusOr<LogicWriter::Value> WriteSolution(const StoredSolution& stored, LogicWriter& writer);

// Puts what the build worked out in place of what the reader did.
absl::Status ApplyDerivedValues(const StoredSolution& stored, KernelSpec& spec);

// Whether it is a SizeCondition, which no other part of the solution implies.
bool IsSizeCondition(const StoredPredicate& predicate);

// Makes `solution` test each stored predicate, or gives an error that names one.
absl::Status ApplyPredicates(const StoredSolution& stored, const ProblemType& type,
                             LogicSolution& solution);

}  // namespace gemmlogic::installed
