#include <tuple>

#include "query/latency_model.h"
#include "query/table_search.h"

namespace gemmlogic {

void SearchPrediction(TableSearch& search) {
  const absl::Span<const SolutionRecord> solutions = search.table().solutions;
  while (!search.done()) {
    std::tuple<bool, double, uint32_t> best = {true, 0, UINT32_MAX};
    for (uint32_t slot = 0; slot < solutions.size(); ++slot) {
      if (!search.IsOpen(slot) || !search.Accepts(slot, Choice::kNoRow)) continue;
      const Estimate estimate = EstimateLatency(solutions[slot].spec, search.query());
      const std::tuple rank = {estimate.excluded, estimate.cycles, slot};
      if (std::get<2>(best) == UINT32_MAX || rank < best) best = rank;
    }
    const size_t before = search.found();
    if (std::get<2>(best) != UINT32_MAX) search.Offer(std::get<2>(best), Choice::kNoRow);
    if (search.found() == before) return;
  }
}

}  // namespace gemmlogic
