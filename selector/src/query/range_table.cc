#include "query/table_search.h"

namespace gemmlogic {
namespace {

bool Contains(const SizeKey& lower, const SizeKey& upper, const SizeKey& size) {
  for (size_t i = 0; i < size.size(); ++i) {
    if (size[i] < lower[i] || (upper[i] != kUnbounded && size[i] > upper[i])) return false;
  }
  return true;
}

}  // namespace

// Only the first row that contains the size counts: if its solution is turned down, no other is
// tried.
void SearchRange(TableSearch& search) {
  const TableData& table = search.table();
  const SizeKey size = search.query().size();
  for (size_t row = 0; row < table.rows.size(); ++row) {
    if (Contains(table.rows[row].size, table.upper_bounds[row], size)) return search.OfferRow(row);
  }
}

}  // namespace gemmlogic
