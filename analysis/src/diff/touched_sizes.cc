#include "diff/touched_sizes.h"

#include <algorithm>

#include "selection/tuned_rows.h"

namespace gemmlogic::analysis {
namespace {

// Ranges are tried one by one, so with more than this it is quicker to ask the selectors.
constexpr size_t kMostTouchedRanges = 256;

bool RangeLists(const Row& range, const SizeKey& size) {
  for (size_t axis = 0; axis < size.size(); ++axis) {
    if (!RowLists(range, axis, size[axis])) return false;
  }
  return true;
}

}  // namespace

TouchedSizes::TouchedSizes(const TablePairs& tables) {
  for (const TablePair* pair : tables) {
    if (pair->same() || !Info(pair->type()).ranked) continue;
    if (!pair->searched_alike || !pair->order_kept || !ListsTunedSizes(pair->after->table)) return;
    for (const TablePair::Version* version : pair->versions()) {
      for (const uint32_t index : version->changed_rows) {
        const Row row = version->table.row(index);
        pair->rows() == RowMeaning::kRange ? ranges_.push_back(row) : keys_.push_back(row.size);
      }
    }
  }
  std::ranges::sort(keys_);
  all_ = ranges_.size() > kMostTouchedRanges;
}

bool TouchedSizes::Contains(const SizeKey& size) const {
  return all_ || std::ranges::binary_search(keys_, size) ||
         std::ranges::any_of(ranges_, [&](const Row& range) { return RangeLists(range, size); });
}

}  // namespace gemmlogic::analysis
