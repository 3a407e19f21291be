// Upstream's build stores the rows in a stable order of their keys, and its library sorts them
// again on loading, the faster first, with std::sort. That is not stable, and which of two equal
// rows comes first decides answers. So the same call is made here on the same sequence, which gives
// the same order with the same standard library, libstdc++. A test notices any other.

#include "builder/row_order.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>

namespace gemmlogic {
namespace {

struct RangeRow : RowRecord {
  SizeKey upper;
};

// Compares keys as they are written, which for a range is each lower bound and then its upper one.
std::strong_ordering CompareKeys(const RowRecord& a, const RowRecord& b) {
  return a.size <=> b.size;
}
std::strong_ordering CompareKeys(const RangeRow& a, const RangeRow& b) {
  for (size_t i = 0; i < a.size.size(); ++i) {
    if (a.size[i] != b.size[i]) return a.size[i] <=> b.size[i];
    if (a.upper[i] != b.upper[i]) return a.upper[i] <=> b.upper[i];
  }
  return std::strong_ordering::equal;
}

template <typename Row>
void Sort(const LibraryTypeInfo& kind, bool installed, std::vector<Row>& rows) {
  // Where the keys ascend and no two are equal, no sort can change anything.
  const auto settled = [&rows] {
    return std::ranges::adjacent_find(rows, [](const Row& a, const Row& b) {
             return CompareKeys(a, b) >= 0;
           }) == rows.end();
  };
  if (settled()) return;
  std::ranges::stable_sort(rows, [installed](const Row& a, const Row& b) {
    return installed ? a.precedence < b.precedence : CompareKeys(a, b) < 0;
  });
  if (settled()) return;
  const auto speed = [&kind](const Row& row) {
    const auto recorded = std::bit_cast<float>(row.speed_bits);
    return kind.orders_by_speed && !std::isnan(recorded) ? recorded : 0;
  };
  std::sort(rows.begin(), rows.end(), [&](const Row& a, const Row& b) {
    const std::strong_ordering order = CompareKeys(a, b);
    return order < 0 || (order == 0 && speed(a) > speed(b));
  });
}

}  // namespace

void SortRows(const LibraryTypeInfo& kind, bool installed, std::vector<RowRecord>& rows,
              std::vector<SizeKey>& upper_bounds) {
  if (kind.rows != RowMeaning::kRange) return Sort(kind, installed, rows);
  std::vector<RangeRow> ranges(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) ranges[i] = {rows[i], upper_bounds[i]};
  Sort(kind, installed, ranges);
  for (size_t i = 0; i < rows.size(); ++i) {
    rows[i] = static_cast<const RowRecord&>(ranges[i]);
    upper_bounds[i] = ranges[i].upper;
  }
}

}  // namespace gemmlogic
