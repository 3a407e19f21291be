#include "query/table_search.h"

namespace gemmlogic {

// Only the first row that contains the size counts: if its solution is turned down, no other is
// tried.
void SearchRange(TableSearch& search) {
  if (const auto row = search.table().range_index.Find(search.query().size())) {
    search.OfferRow(*row);
  }
}

}  // namespace gemmlogic
