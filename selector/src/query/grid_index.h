// The rows of a GridBased table regrouped for searching: a run has the rows of one M, and a cell
// those of one M and N. Made when the table is first used.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "image_format.h"

namespace gemmlogic {

struct GridIndex {
  struct Run {
    int64_t m;
    uint32_t first_cell;
  };
  struct Cell {
    int64_t n;
    uint32_t first_row;
    uint32_t run : 31;
    uint32_t unbatched : 1;  // All its rows have a batch of one.
  };

  GridIndex() = default;
  // `rows` are sorted by size.
  explicit GridIndex(absl::Span<const RowRecord> rows);

  uint32_t run_count() const { return static_cast<uint32_t>(runs.size()) - 1; }
  uint32_t cell_count() const { return static_cast<uint32_t>(cells.size()) - 1; }

  // Each ends with an item that only says where the last real one ends.
  std::vector<Run> runs;
  std::vector<Cell> cells;
  // These hold the K and the solution of each row, side by side so that a cell fits a cache line or
  // two.
  std::vector<int64_t> depths;
  std::vector<uint32_t> solutions;
};

}  // namespace gemmlogic
