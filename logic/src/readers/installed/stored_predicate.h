// The predicates of an index or shard: {type, value, index}.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "readers/installed/packed.h"

namespace gemmlogic::installed {

struct StoredPredicate {
  absl::string_view name;
  Packed value;
  Packed index;
};

// The predicates that must all hold for `predicate` to hold: none for TruePred.
std::vector<StoredPredicate> Conjuncts(Packed predicate);

// "unknown `what` 'name'", with the name made safe to print.
absl::Status Unknown(absl::string_view what, absl::string_view name);
// For a known predicate with a value that the model would not test.
absl::Status NotReproduced(const StoredPredicate& predicate);

}  // namespace gemmlogic::installed
