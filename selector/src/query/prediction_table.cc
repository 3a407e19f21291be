#include "query/prediction/latency_model.h"
#include "query/prediction/ranking.h"
#include "query/table_search.h"

namespace gemmlogic {

void SearchPrediction(TableSearch& search) {
  if (search.query().needs.grouped) return;  // Upstream does not rank grouped GEMMs.
  const absl::Span<const SolutionRecord> solutions = search.table().solutions;
  const prediction::LatencyModel model(search.query());
  prediction::Ranking ranking;
  for (uint32_t slot = 0; slot < solutions.size() && !search.done(); ++slot) {
    const KernelSpec& spec = solutions[slot].spec;
    if (search.Accepts(slot, Choice::kNoRow)) ranking.Add({model.Cycles(spec), &spec, slot});
  }
  for (const prediction::Ranking::Entry& entry : ranking.Finish()) {
    if (search.done()) break;
    search.Offer(entry.slot, Choice::kNoRow);
  }
}

}  // namespace gemmlogic
