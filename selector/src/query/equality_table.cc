#include <algorithm>

#include "query/table_search.h"

namespace gemmlogic {

// Only the first row of the size counts: if its solution is turned down, no other is tried.
void SearchEquality(TableSearch& search) {
  const absl::Span<const RowRecord> rows = search.table().rows;
  const SizeKey size = search.query().size();
  const auto row = std::ranges::lower_bound(rows, size, {}, &RowRecord::size);
  if (row != rows.end() && row->size == size) search.OfferRow(row - rows.begin());
}

}  // namespace gemmlogic
