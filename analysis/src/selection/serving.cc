#include "gemmlogic/analysis/serving.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/status_macros.h"
#include "selection/tuned_rows.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {

bool Serving::tuned() const { return choice && IsTuned(*choice); }

std::string Serving::Trouble() const {
  if (!choice) return "no solution accepts it";
  if (!choice->unranked) return refusal.empty() ? "" : "it cannot launch: " + refusal;
  return absl::StrCat(DescribeFallback(pool_size),
                      refusal.empty() ? "" : "; the fallback cannot launch: ", refusal);
}

absl::StatusOr<Serving> ServingOf(const Selector& selector, const Problem& problem) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> best, selector.Best(problem));
  if (best) return ServingOf(selector, problem, *best);
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, selector.Scan(problem));
  return fallback ? ServingOf(selector, problem, *fallback) : Serving();
}

Serving ServingOf(const Selector& selector, const Problem& problem, const Choice& choice) {
  return {.choice = choice,
          .facts = FactsOf(selector, choice.solution, problem),
          .refusal = WhyCannotLaunch(selector, choice, problem)};
}

Serving ServingOf(const Selector& selector, const Problem& problem, const Fallback& fallback) {
  Serving serving = ServingOf(selector, problem, fallback.choice);
  serving.pool_size = fallback.pool_size;
  return serving;
}

std::optional<double> RowDistance(const Choice& choice, const Problem& problem) {
  if (choice.row == Choice::kNoRow) return std::nullopt;
  const Row row = choice.solution.table().row(choice.row);
  const SizeKey size = SizeKeyOf(problem);
  const auto positive = [](int64_t value) { return std::max(static_cast<double>(value), 1.0); };
  double distance = 1;
  for (size_t axis = 0; axis < size.size(); ++axis) {
    const double own = positive(size[axis]);
    distance =
        std::max({distance, positive(row.size[axis]) / own, own / positive(UpperBound(row, axis))});
  }
  return distance;
}

}  // namespace gemmlogic::analysis
