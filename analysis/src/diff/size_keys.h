// What the derived sizes and the sampled ones share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "gemmlogic/logic/limits.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic::analysis {

// The places in a SizeKey, and their number.
inline constexpr size_t kM = 0;
inline constexpr size_t kN = 1;
inline constexpr size_t kBatch = 2;
inline constexpr size_t kK = 3;
inline constexpr size_t kAxes = 4;

// These return whether a problem that is not empty can have such a size.
inline bool IsSize(int64_t value) { return value >= 1 && value <= limits::kProblemSize; }
inline bool IsSizeKey(const SizeKey& size) { return std::ranges::all_of(size, IsSize); }

// Rounds down, but not to 0.
inline int64_t RoundToMultiple(int64_t value, int64_t multiple) {
  return std::max(value - value % multiple, multiple);
}

// Returns a row with every bound a size.
inline Row BoundedRow(const Table& table, uint32_t index) {
  // An unbounded range is entered here, unless it starts higher.
  constexpr int64_t kLargeSize = 8192;
  Row row = table.row(index);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    int64_t& low = row.size[axis];
    int64_t& high = row.upper[axis];
    low = std::clamp<int64_t>(low, 1, limits::kProblemSize);
    if (high == kUnbounded) high = axis == kBatch ? low : std::max(2 * low, kLargeSize);
    high = std::clamp<int64_t>(high, 1, limits::kProblemSize);
  }
  return row;
}

void SortUnique(auto& values) {
  // The rows of a table come in sorted runs, which a merge sort takes quickly.
  std::ranges::stable_sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace gemmlogic::analysis
