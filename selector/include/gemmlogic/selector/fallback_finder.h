// Finds the fallbacks of many problems that differ only in their sizes.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic {

// Selector::Scan() checks every solution of a type, as it counts the pool. This keeps them in the
// order in which they are preferred, and stops at the first that accepts. It is thread-safe.
class FallbackFinder {
 public:
  // Prepares for the problems that differ from `kind` in their sizes alone. A malformed problem or
  // a damaged table is an error.
  static absl::StatusOr<FallbackFinder> For(const Selector& selector, const Problem& kind);

  // Returns the choice of Selector::Scan() for such a problem, or nothing if no solution accepts
  // it. `problem` must have passed Validate().
  std::optional<Choice> Find(const Problem& problem) const;

 private:
  explicit FallbackFinder(Selector selector) : selector_(std::move(selector)) {}

  Selector selector_;
  std::vector<Choice> candidates_;
};

}  // namespace gemmlogic
