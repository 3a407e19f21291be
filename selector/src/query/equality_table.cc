#include "query/table_search.h"

namespace gemmlogic {

// Only the first row of the size counts: if its solution is turned down, no other is tried.
void SearchEquality(TableSearch& search) {
  if (const auto row = search.table().rows.Find(search.query().size())) search.OfferRow(*row);
}

}  // namespace gemmlogic
