#include "gemmlogic/selector/fallback_finder.h"

#include <algorithm>

#include "gemmlogic/logic/status_macros.h"
#include "query/pool.h"

namespace gemmlogic {

absl::StatusOr<FallbackFinder> FallbackFinder::For(const Selector& selector, const Problem& kind) {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(kind));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
  const Query query = selector.QueryFor(kind);
  FallbackFinder finder(selector);
  const auto unfit = [&](const ProblemType& type) { return bool{CheckType(type, query)}; };
  for (const Table& table : tables) {
    if (std::ranges::all_of(table.problem_types(), unfit)) continue;
    const bool cu_fallback = IsCuFallback(table.hardware(), query.device, query.behavior);
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      if (unfit(solution.problem_type()) ||
          CheckDevice(solution.spec(), query.device, query.behavior, cu_fallback)) {
        continue;
      }
      finder.candidates_.push_back(
          {.solution = solution, .cu_fallback = cu_fallback, .unranked = true});
    }
  }
  std::ranges::sort(finder.candidates_, {}, FallbackRank);
  return finder;
}

std::optional<Choice> FallbackFinder::Find(const Problem& problem) const {
  const Query query = selector_.QueryFor(problem);
  const auto found =
      std::ranges::find_if(candidates_, [&](const Choice& each) { return IsInPool(each, query); });
  return found == candidates_.end() ? std::nullopt : std::optional(*found);
}

}  // namespace gemmlogic
