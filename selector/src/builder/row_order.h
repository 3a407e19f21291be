#pragma once

#include <vector>

#include "image/format.h"

namespace gemmlogic {

// Puts the rows of a merged table, which stand file after file, in the order of upstream's search.
// A Range table's `upper_bounds` move with them. `installed` says that they come from a shard.
void SortRows(const LibraryTypeInfo& kind, bool installed, std::vector<RowRecord>& rows,
              std::vector<SizeKey>& upper_bounds);

}  // namespace gemmlogic
