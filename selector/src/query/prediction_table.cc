#include <memory>

#include "query/prediction/ranking.h"
#include "query/table_search.h"

namespace gemmlogic {

void SearchPrediction(TableSearch& search) {
  const TableData& table = search.table();
  const prediction::Lineup& lineup =
      table.lineup.Get([&] { return std::make_unique<prediction::Lineup>(Table(&table)); });
  if (search.query().needs.grouped) return;  // Upstream does not rank grouped GEMMs.
  prediction::Ranking(search, lineup).OfferBest();
}

}  // namespace gemmlogic
