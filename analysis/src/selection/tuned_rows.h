// Which rows count as tuning for the sizes that they answer.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gemmlogic/logic/limits.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::analysis {

// Returns whether the table's rows answer only the sizes that they list.
inline bool ListsTunedSizes(const Table& table) {
  const LibraryTypeInfo& kind = Info(table.type());
  return kind.ranked && !kind.answers_any_size;
}

// Returns whether a row of such a table named the choice.
inline bool IsTuned(const Choice& choice) {
  return choice.row != Choice::kNoRow && ListsTunedSizes(choice.solution.table());
}

// Returns the largest size that the row lists along an axis of its key, also if that side is open.
inline int64_t UpperBound(const Row& row, size_t axis) {
  return row.upper[axis] == kUnbounded ? limits::kProblemSize : row.upper[axis];
}

// Returns whether the row lists `size` along an axis of its key.
inline bool RowLists(const Row& row, size_t axis, int64_t size) {
  return row.size[axis] <= size && size <= UpperBound(row, axis);
}

}  // namespace gemmlogic::analysis
