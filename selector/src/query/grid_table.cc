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
#include <optional>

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

// Some of the rows of a cell, counted from its first.
struct Part {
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

// Returns the first row of the cell whose batch count is at least `batch`, or the cell's size.
uint32_t FirstWithBatch(const Rows::Cell& cell, int64_t batch) {
  return PartitionPoint(0, cell.row_count,
                        [&](uint32_t i) { return cell.depths[i].batch < batch; });
}

// Visits cells in a triangle of M runs and N values from the rounded-up size, then the rest of the
// table in order, and at last walks backwards row by row.
class BinarySearch {
 public:
  BinarySearch(TableSearch& search, Size size)
      : search_(search),
        rows_(search.table().rows),
        by_batch_(search.query().behavior.has(Switch::kBatchedGrid)),
        size_(by_batch_ ? size : Fold(size)) {
    while (width_ * (width_ + 1) / 2 < search.wanted()) ++width_;
  }

  void Run() && {
    uint32_t behind = rows_.size();
    while (Advance()) {
      const Part part = PartOfCell();
      if (size_.batch == 1) {
        if (HasOpenSolution(part)) Offer(Nearest(part));
      } else if (!OfferBatched(part)) {
        continue;
      }
      if (search_.done()) return;
      if (cell_.first_row + part.last == rows_.size()) {
        behind = cell_.first_row + part.first;
        break;
      }
      if (width_ == 1) SkipLockedOutCells();
    }
    if (usable().all()) {
      for (uint32_t row = behind; row-- > 0 && !search_.done();) search_.OfferRow(row);
      return;
    }
    for (auto row = usable().Before(behind); row && !search_.done(); row = usable().Before(*row)) {
      search_.OfferRow(*row);
    }
  }

 private:
  const DeviceClasses::Usable& usable() {
    if (!usable_) usable_ = search_.UsableRows();
    return *usable_;
  }

  void Offer(uint32_t in_cell) {
    if (in_cell != kNoRow) search_.OfferRow(cell_.first_row + in_cell);
  }

  // Goes to the next cell. Returns false at the end of the table.
  bool Advance() {
    if (step_ == width_ && width_ > 1) {
      next_ = rows_.StartOfRun(run_ + 1);
      step_ = 0;
      --width_;
    }
    ++step_;
    if (rows_.IsEnd(next_) || search_.done()) return false;
    const Rows::Place place = rows_.RoundUp(next_, size_.m, size_.n);
    run_ = place.run;
    cell_ = rows_.at(place);
    next_ = rows_.After(place);
    return true;
  }

  // Past the triangle, whether a cell is visited does not depend on those before it. The last cell
  // is never skipped, as the walk backwards starts from it.
  void SkipLockedOutCells() {
    if (usable().all() || rows_.IsEnd(next_)) return;
    next_ = rows_.PlaceOf(usable().From(rows_.at(next_).first_row).value_or(rows_.size() - 1));
  }

  // Returns the rows of the cell that compete: with Switch::kBatchedGrid, only those of the
  // rounded-up batch count.
  Part PartOfCell() const {
    if (!by_batch_ || cell_.unbatched()) return {0, cell_.row_count};
    const int64_t batch =
        cell_.depths[std::min(FirstWithBatch(cell_, size_.batch), cell_.row_count - 1)].batch;
    return {FirstWithBatch(cell_, batch), FirstWithBatch(cell_, batch + 1)};
  }

  // The first look of a batched problem. A row tuned for batches is kept. Otherwise this gives
  // false, and the search starts again with the folded size, from then on cell after cell.
  bool OfferBatched(Part part) {
    const uint32_t row = Nearest(part);
    size_ = Fold(size_);
    if ((row == kNoRow ? rows_.at({0, 0}).depths[0] : cell_.depths[row]).batch != 1) {
      Offer(row);
      return true;
    }
    next_ = {0, 0};
    width_ = 1;
    return false;
  }

  bool HasOpenSolution(Part part) const {
    for (uint32_t i = part.first; i < part.last; ++i) {
      if (search_.IsOpen(rows_.solution(cell_.first_row + i))) return true;
    }
    return false;
  }

  // Returns the nearest of the rows whose solution accepts the problem. The nearest row of all
  // nearly always does, so it is checked before any other.
  uint32_t Nearest(Part part) {
    const auto accepts = [&](uint32_t i) {
      return search_.Accepts(rows_.solution(cell_.first_row + i), cell_.first_row + i);
    };
    const auto any = [](uint32_t /*i*/) { return true; };
    const auto among = [&](auto eligible) {
      return by_batch_ ? NearestInK(part, eligible) : NearestByDistance(part, eligible);
    };
    const uint32_t nearest = among(any);
    if (nearest == kNoRow || accepts(nearest)) return nearest;
    return usable().none() ? kNoRow : among(accepts);
  }

  // Of equally near rows, the last wins.
  template <typename Eligible>
  uint32_t NearestInK(Part part, Eligible eligible) const {
    uint32_t best = kNoRow;
    int64_t least = INT64_MAX;
    for (uint32_t i = part.first; i < part.last; ++i) {
      const int64_t distance = std::abs(cell_.depths[i].k - size_.k);
      const bool wins = distance <= least && eligible(i);
      best = wins ? i : best;
      least = wins ? distance : least;
    }
    return best;
  }

  // Of equally near rows, the first wins.
  template <typename Eligible>
  uint32_t NearestByDistance(Part part, Eligible eligible) const {
    // A cell's only row needs no measuring, unless a zero makes its distance undefined.
    if (cell_.row_count == 1 && std::min({size_.m, size_.n, size_.k, cell_.m, cell_.n}) > 0) {
      return eligible(0) ? 0 : kNoRow;
    }
    const double base = CellDistance(size_, cell_.m, cell_.n);
    const bool unbatched = cell_.unbatched();
    uint32_t best = kNoRow;
    double least = std::numeric_limits<double>::max();
    for (uint32_t i = part.first; i < part.last; ++i) {
      double distance = base + RelativeDistance(cell_.depths[i].k, size_.k);
      if (!unbatched) distance += RelativeDistance(cell_.depths[i].batch, 1);
      const bool wins = distance < least && eligible(i);
      best = wins ? i : best;
      least = wins ? distance : least;
    }
    return best;
  }

  TableSearch& search_;
  const Rows& rows_;
  const bool by_batch_;
  Size size_;
  size_t width_ = 1;  // The cells to visit in this run.
  size_t step_ = 0;   // Those that have been visited.
  uint32_t run_ = 0;
  Rows::Cell cell_ = {};
  Rows::Place next_ = {0, 0};
  std::optional<DeviceClasses::Usable> usable_;
};

// Returns the rows of a cell that the KD-tree search considers for a batch count. There are none if
// they all have larger batches.
Part RowsForBatch(const Rows::Cell& cell, int64_t batch) {
  if (cell.unbatched()) return {0, cell.row_count};
  const uint32_t enough = FirstWithBatch(cell, batch);
  if (enough == cell.row_count)
    return {FirstWithBatch(cell, cell.depths[enough - 1].batch), enough};
  if (enough == 0) return {0, FirstWithBatch(cell, batch + 1)};
  return {FirstWithBatch(cell, cell.depths[enough].batch - 1), enough + 1};
}

// Returns the one row that a cell offers: the nearest in K, and on a tie the smaller.
uint32_t RowOfCell(const Rows::Cell& cell, Size size) {
  const Part part = RowsForBatch(cell, size.batch);
  if (part.first == part.last) return kNoRow;
  const auto distance = [&](uint32_t i) { return std::abs(cell.depths[i].k - size.k); };
  const uint32_t i = PartitionPoint(part.first, part.last - 1,
                                    [&](uint32_t j) { return cell.depths[j].k < size.k; });
  return cell.first_row + (i == part.first || distance(i) < distance(i - 1) ? i : i - 1);
}

// A batched size is folded, and the search starts again, once it meets a cell with a single row.
void SearchKdTree(TableSearch& search, Size size, bool retry) {
  search.NoteKdTree();
  const TableData& table = search.table();
  const KdTree& tree = table.kd_tree.Get([&] { return std::make_unique<KdTree>(table.rows); });
  KdTree::Neighbour storage[limits::kTop];
  const absl::Span<KdTree::Neighbour> nearest(storage, search.wanted());
  size_t count = tree.Nearest(size.m, size.n, KdTree::Rule::kRoundUpBoth, nearest);
  if (count == 0 && retry) count = tree.Nearest(size.m, size.n, KdTree::Rule::kRoundUpM, nearest);
  for (const KdTree::Neighbour& neighbour : nearest.first(count)) {
    if (search.found() == search.wanted()) return;
    const Rows::Cell cell = table.rows.at(neighbour.place);
    if (size.batch > 1 && cell.row_count == 1) return SearchKdTree(search, Fold(size), retry);
    if (const uint32_t row = RowOfCell(cell, size); row != kNoRow) search.OfferRow(row);
  }
}

}  // namespace

// Selector::Top() says why this is flattened.
[[gnu::flatten]] void SearchGrid(TableSearch& search, bool use_kd_tree) {
  if (search.table().rows.size() == 0) return;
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
