// The predicates of an index or shard: {type, value, index}.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "readers/installed/packed.h"

namespace gemmlogic::installed {

// One test. `index` says which size or stride it is about, and is absent if it needs none.
struct StoredPredicate {
  absl::string_view name;
  Packed value;
  Packed index;
};

// Returns the predicates that must all hold for `predicate` to hold. TruePred has none.
std::vector<StoredPredicate> Conjuncts(Packed predicate);

// Returns the error "unknown `what` 'name'", with the name made safe to print. If `name` is empty,
// the error says that it is missing.
absl::Status Unknown(absl::string_view what, absl::string_view name);

// Returns the error for a known predicate with a value that the model would not test.
absl::Status NotReproduced(const StoredPredicate& predicate);

}  // namespace gemmlogic::installed
