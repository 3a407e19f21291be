#include "fallbacks.h"

#include "gemmlogic/logic/status_macros.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {

absl::StatusOr<const FallbackFinder*> Fallbacks::FinderFor(const Problem& problem) {
  // Making a finder looks at the solutions of every type, and a scan at those of one.
  constexpr int kScansBeforeFinder = 16;
  const std::lock_guard lock(mutex_);
  Kind& kind = kinds_[WithoutSizes(problem)];
  if (!kind.finder) {
    if (kind.scans++ < kScansBeforeFinder) return nullptr;
    GEMMLOGIC_ASSIGN_OR_RETURN(kind.finder, FallbackFinder::For(selector_, problem));
  }
  return &*kind.finder;
}

absl::StatusOr<std::optional<Choice>> Fallbacks::Find(const Problem& problem) {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  GEMMLOGIC_ASSIGN_OR_RETURN(const FallbackFinder* finder, FinderFor(problem));
  if (finder != nullptr) return finder->Find(problem);
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, selector_.Scan(problem));
  return fallback ? std::optional(fallback->choice) : std::nullopt;
}

absl::StatusOr<std::optional<Choice>> Fallbacks::Pick(const Problem& problem) {
  absl::StatusOr<std::optional<Choice>> best = selector_.Best(problem);
  return !best.ok() || best->has_value() ? best : Find(problem);
}

}  // namespace gemmlogic::analysis
