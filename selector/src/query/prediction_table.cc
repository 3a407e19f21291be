#include "query/prediction/ranking.h"
#include "query/table_search.h"

namespace gemmlogic {

void SearchPrediction(TableSearch& search) {
  if (search.query().needs.grouped) return;  // Upstream does not rank grouped GEMMs.
  prediction::Ranking(search).OfferBest();
}

}  // namespace gemmlogic
