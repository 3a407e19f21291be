#include "fallbacks.h"

#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {

absl::StatusOr<std::optional<Choice>> Fallbacks::Find(const Problem& problem) {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  const auto make = [&] { return FallbackFinder::For(selector_, problem); };
  GEMMLOGIC_ASSIGN_OR_RETURN(const FallbackFinder* finder, finders_.For(problem, make));
  if (finder != nullptr) return finder->Find(problem);
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, selector_.Scan(problem));
  return fallback ? std::optional(fallback->choice) : std::nullopt;
}

absl::StatusOr<std::optional<Choice>> Fallbacks::Pick(const Problem& problem) {
  absl::StatusOr<std::optional<Choice>> best = selector_.Best(problem);
  return !best.ok() || best->has_value() ? best : Find(problem);
}

}  // namespace gemmlogic::analysis
