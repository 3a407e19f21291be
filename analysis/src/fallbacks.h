// Finds what runs for many problems, where the size of a fallback's pool is of no interest.
#pragma once

#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "gemmlogic/selector/fallback_finder.h"
#include "per_kind.h"

namespace gemmlogic::analysis {

// Makes a FallbackFinder for each kind of problem that is asked about often. It is thread-safe.
class Fallbacks {
 public:
  explicit Fallbacks(Selector selector) : selector_(std::move(selector)) {}

  const Selector& selector() const { return selector_; }
  // Returns the choice of Selector::Scan(), with its errors.
  absl::StatusOr<std::optional<Choice>> Find(const Problem& problem);
  // Returns what Selector::Pick() does.
  absl::StatusOr<std::optional<Choice>> Pick(const Problem& problem);

 private:
  Selector selector_;
  PerKind<FallbackFinder> finders_;
};

}  // namespace gemmlogic::analysis
