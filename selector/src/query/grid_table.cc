// The two searches of a GridBased table. Neither is a plain nearest neighbour: both round M and N
// up, and only then look for the nearest K.
//
// The rows are sorted by size. A cell is the rows of one M and N, and a run the cells of one M.
// Take a table with M and N from {128, 512} and K from {64, 1024}, and the problem 200 x 100 x 700:
//
//            N = 128   N = 512
//   M = 128     a         b
//   M = 512     c         d
//
// The binary search takes the first M that is at least 200, and in that run the first N that is at
// least 100, which is cell c. Of its rows whose solution accepts the problem, the one with the
// nearest K wins, here 1024. If more solutions are wanted, or none accepted, it goes on to d. At
// the end of the table it walks back through b and a, row by row, whatever their distance. So it
// finds an answer if any row's solution accepts the problem.
//
// The KD-tree search takes the cells that are at least as large as the problem, nearest first, and
// only as many as solutions are wanted: c, and then d. It looks at one row in each, and does not
// try another if that row's solution is turned down. So it can find nothing where the other would.

#include <algorithm>
#include <cmath>
#include <limits>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/limits.h"
#include "query/table_search.h"

namespace gemmlogic {
namespace {

constexpr uint32_t kNoRow = Choice::kNoRow;

struct Size {
  int64_t m;
  int64_t n;
  int64_t batch;
  int64_t k;
};

// The batch goes into the larger of M and N.
Size Fold(const Size& size) {
  const bool into_m = size.m > size.n;
  const auto folded = static_cast<int64_t>(
      std::min<uint64_t>(Product(into_m ? size.m : size.n, size.batch), INT64_MAX));
  return {into_m ? folded : size.m, into_m ? size.n : folded, 1, size.k};
}

// The first index in [first, last) for which `before` is false. Without branches, which a
// processor could not predict here.
template <typename Before>
uint32_t PartitionPoint(uint32_t first, uint32_t last, Before before) {
  uint32_t count = last - first;
  if (count == 0) return first;
  for (; count > 1; count -= count / 2) first += before(first + count / 2 - 1) ? count / 2 : 0;
  return first + (before(first) ? 1 : 0);
}

struct Rows {
  uint32_t first;
  uint32_t last;
};

// The part of the 2024 distance that depends on M and N. It is the same throughout a cell, yet it
// counts: where it is large, it rounds differences in K away.
double CellDistance(Size size, int64_t cell_m, int64_t cell_n) {
  constexpr int64_t kInsideGrid = 32768;
  const auto real = [](int64_t value) { return static_cast<double>(value); };
  const double steps_m = size.m <= kInsideGrid ? std::ceil(real(size.m) / real(cell_m)) : 1;
  const double steps_n = size.n <= kInsideGrid ? std::ceil(real(size.n) / real(cell_n)) : 1;
  if (size.m <= kInsideGrid && size.n <= kInsideGrid) {
    const double fill = real(size.m * size.n) / (steps_m * real(cell_m) * steps_n * real(cell_n));
    return std::round(100 * steps_m * steps_n / (fill * fill));
  }
  const double along_m = real(size.m - cell_m);
  const double along_n = real(size.n - cell_n);
  return std::round(10000 * steps_m * steps_n * std::sqrt(along_m * along_m + along_n * along_n));
}

double RelativeDistance(int64_t row, int64_t wanted) {
  const auto row_real = static_cast<double>(row);
  const auto wanted_real = static_cast<double>(wanted);
  return std::abs(row_real - wanted_real) / (row_real + 8 * wanted_real);
}

// Visits cells in a triangle of M runs and N values from the rounded-up size, then the rest of the
// table in order, and at last walks backwards row by row.
class BinarySearch {
 public:
  BinarySearch(TableSearch& search, Size size)
      : search_(search),
        grid_(search.table().grid),
        by_batch_(search.query().behavior.has(Switch::kBatchedGrid)),
        size_(by_batch_ ? size : Fold(size)) {
    while (width_ * (width_ + 1) / 2 < search.wanted()) ++width_;
  }

  void Run() && {
    const auto row_count = static_cast<uint32_t>(grid_.solutions.size());
    Rows rows = {0, 0};
    while (!search_.done() && rows.last != row_count) {
      if (!Advance()) {
        rows = {row_count, row_count};
        break;
      }
      rows = RowsOfCell();
      if (size_.batch == 1) {
        if (HasOpenSolution(rows)) Offer(Nearest(rows));
      } else if (!OfferBatched(rows)) {
        rows = {0, 0};
      }
    }
    for (uint32_t row = rows.first; row-- > 0 && !search_.done();) Offer(row);
  }

 private:
  void Offer(uint32_t row) {
    if (row != kNoRow) search_.Offer(grid_.solutions[row], row);
  }
  int64_t BatchOf(uint32_t row) const { return search_.table().rows[row].size[2]; }

  // To the next cell. False at the end of the table.
  bool Advance() {
    uint32_t start = next_cell_;
    if (step_ == width_ && width_ > 1) {
      start = grid_.runs[grid_.cells[cell_].run + 1].first_cell;
      step_ = 0;
      --width_;
    }
    ++step_;
    if (start == grid_.cell_count()) return false;

    uint32_t run = grid_.cells[start].run;
    if (grid_.runs[run].m < size_.m) {
      run = PartitionPoint(run, grid_.run_count() - 1,
                           [&](uint32_t i) { return grid_.runs[i].m < size_.m; });
      start = std::max(start, grid_.runs[run].first_cell);
    }
    cell_ = start;
    if (grid_.cells[start].n < size_.n) {
      cell_ = PartitionPoint(start, grid_.runs[run + 1].first_cell - 1,
                             [&](uint32_t i) { return grid_.cells[i].n < size_.n; });
    }
    next_cell_ = cell_ + 1;
    return true;
  }

  // With Switch::kBatchedGrid, only those of the rounded-up batch.
  Rows RowsOfCell() const {
    Rows rows = {grid_.cells[cell_].first_row, grid_.cells[cell_ + 1].first_row};
    if (!by_batch_ || grid_.cells[cell_].unbatched != 0) return rows;
    rows.first = PartitionPoint(rows.first, rows.last - 1,
                                [&](uint32_t row) { return BatchOf(row) < size_.batch; });
    const int64_t batch = BatchOf(rows.first);
    const uint32_t cell_start = grid_.cells[cell_].first_row;
    return {
        PartitionPoint(cell_start, rows.first, [&](uint32_t row) { return BatchOf(row) < batch; }),
        PartitionPoint(rows.first, rows.last, [&](uint32_t row) { return BatchOf(row) == batch; })};
  }

  // The first look of a batched problem. A row tuned for batches is kept. Otherwise this gives
  // false, and the search starts again with the folded size, from then on cell after cell.
  bool OfferBatched(Rows rows) {
    const uint32_t row = Nearest(rows);
    size_ = Fold(size_);
    if (BatchOf(row == kNoRow ? 0 : row) != 1) {
      Offer(row);
      return true;
    }
    next_cell_ = 0;
    width_ = 1;
    return false;
  }

  bool HasOpenSolution(Rows rows) const {
    for (uint32_t row = rows.first; row < rows.last; ++row) {
      if (search_.IsOpen(grid_.solutions[row])) return true;
    }
    return false;
  }

  // Among the rows whose solution accepts the problem.
  uint32_t Nearest(Rows rows) {
    if (by_batch_) {
      return Least</*last_wins=*/true>(rows, [&](uint32_t row) {
        return static_cast<double>(std::abs(grid_.depths[row] - size_.k));
      });
    }
    const GridIndex::Cell cell = grid_.cells[cell_];
    const double base = CellDistance(size_, grid_.runs[cell.run].m, cell.n);
    return Least</*last_wins=*/false>(rows, [&](uint32_t row) {
      const double distance = base + RelativeDistance(grid_.depths[row], size_.k);
      return cell.unbatched != 0 ? distance : distance + RelativeDistance(BatchOf(row), 1);
    });
  }

  // The nearest row of all nearly always accepts, so it is checked before any other.
  template <bool last_wins, typename Distance>
  uint32_t Least(Rows rows, Distance distance) {
    const auto least = [&](auto eligible) {
      uint32_t best = kNoRow;
      double best_distance = std::numeric_limits<double>::max();
      for (uint32_t row = rows.first; row < rows.last; ++row) {
        const double here = distance(row);
        const bool wins =
            (last_wins ? here <= best_distance : here < best_distance) && eligible(row);
        best = wins ? row : best;
        best_distance = wins ? here : best_distance;
      }
      return best;
    };
    const auto accepts = [&](uint32_t row) { return search_.Accepts(grid_.solutions[row], row); };
    const uint32_t nearest = least([](uint32_t /*row*/) { return true; });
    return nearest == kNoRow || accepts(nearest) ? nearest : least(accepts);
  }

  TableSearch& search_;
  const GridIndex& grid_;
  const bool by_batch_;
  Size size_;
  size_t width_ = 1;  // Cells to visit in this M run.
  size_t step_ = 0;   // Those visited.
  uint32_t cell_ = 0;
  uint32_t next_cell_ = 0;
};

// Returns the rows of a cell that the KD-tree search considers for a batch count. There are none if
// they all have larger batches.
Rows RowsForBatch(const TableData& table, uint32_t cell, int64_t batch) {
  const Rows all = {table.grid.cells[cell].first_row, table.grid.cells[cell + 1].first_row};
  if (table.grid.cells[cell].unbatched != 0) return all;
  const auto batch_of = [&](uint32_t row) { return table.rows[row].size[2]; };
  const auto first_from = [&](int64_t least) {
    return PartitionPoint(all.first, all.last, [&](uint32_t row) { return batch_of(row) < least; });
  };
  const uint32_t enough = first_from(batch);
  if (enough == all.last) return {first_from(batch_of(all.last - 1)), all.last};
  if (enough == all.first) return {all.first, first_from(batch + 1)};
  return {first_from(batch_of(enough) - 1), enough + 1};
}

// Returns the one row that a cell offers: the nearest in K, and on a tie the smaller.
uint32_t RowOfCell(const TableData& table, uint32_t cell, Size size) {
  const std::vector<int64_t>& depths = table.grid.depths;
  const Rows rows = RowsForBatch(table, cell, size.batch);
  if (rows.first == rows.last) return kNoRow;
  const uint32_t row =
      PartitionPoint(rows.first, rows.last - 1, [&](uint32_t i) { return depths[i] < size.k; });
  const bool is_nearer =
      row == rows.first || std::abs(depths[row] - size.k) < std::abs(depths[row - 1] - size.k);
  return is_nearer ? row : row - 1;
}

// A batched size is folded, and the search starts again, once it meets a cell with a single row.
void SearchKdTree(TableSearch& search, Size size, bool retry) {
  search.NoteKdTree();
  const TableData& table = search.table();
  const KdTree& tree = table.kd_tree.Get([&] { return std::make_unique<KdTree>(table.grid); });
  KdTree::Neighbour storage[limits::kTop];
  const absl::Span<KdTree::Neighbour> nearest(storage, search.wanted());
  size_t count = tree.Nearest(size.m, size.n, KdTree::Rule::kRoundUpBoth, nearest);
  if (count == 0 && retry) count = tree.Nearest(size.m, size.n, KdTree::Rule::kRoundUpM, nearest);
  for (const auto [distance, cell] : nearest.first(count)) {
    if (search.found() == search.wanted()) return;
    const uint32_t rows = table.grid.cells[cell + 1].first_row - table.grid.cells[cell].first_row;
    if (size.batch > 1 && rows == 1) return SearchKdTree(search, Fold(size), retry);
    const uint32_t row = RowOfCell(table, cell, size);
    if (row != kNoRow) search.Offer(table.grid.solutions[row], row);
  }
}

}  // namespace

void SearchGrid(TableSearch& search, bool use_kd_tree) {
  if (search.table().rows.empty()) return;
  const auto [m, n, batch, k] = search.query().size();
  const Size size = {m, n, batch, k};
  const bool retry = search.query().behavior.has(Switch::kKdTreeRetry);
  if (use_kd_tree && (!retry || batch == 1)) {
    const bool folds_later = search.query().behavior.has(Switch::kBatchedKdTree);
    SearchKdTree(search, folds_later ? size : Fold(size), retry);
    if (!retry || search.found() != 0) return;
  }
  BinarySearch(search, size).Run();
}

}  // namespace gemmlogic
