#include "query/grid_index.h"

namespace gemmlogic {

GridIndex::GridIndex(absl::Span<const RowRecord> rows) {
  depths.reserve(rows.size());
  solutions.reserve(rows.size());
  for (uint32_t row = 0; row < rows.size(); ++row) {
    const auto [m, n, batch, k] = rows[row].size;
    const bool starts_run = runs.empty() || runs.back().m != m;
    if (starts_run) runs.push_back({m, static_cast<uint32_t>(cells.size())});
    if (starts_run || cells.back().n != n) cells.push_back({n, row, run_count() & INT32_MAX, 1});
    if (batch != 1) cells.back().unbatched = 0;
    depths.push_back(k);
    solutions.push_back(rows[row].solution);
  }
  runs.push_back({0, static_cast<uint32_t>(cells.size())});
  cells.push_back({0, static_cast<uint32_t>(rows.size()), run_count() & INT32_MAX, 1});
}

}  // namespace gemmlogic
