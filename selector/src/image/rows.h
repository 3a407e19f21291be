// The rows of a table, in a form that is both small and quick to search.
//
// Tuners measure on grids, so a large table says the same few things over and over: the largest of
// ROCm 7.2 has 156,153 rows, but 175 values of M, four lists of N and ten lists of K. The sizes are
// therefore a tree in which equal lists are stored once:
//
//   A run is the rows of one M. It points to its cells, and to a list with the N of each.
//   A cell is the rows of one M and N. It points to its rows, and to a list with the depth of each.
//   A depth is a batch count and a K.
//
// Cells and rows are numbered in the order of their sizes. What differs from row to row, such as
// the solution, stands in arrays of packed numbers. That table takes 0.4 MB where plain rows take
// 7.5 MB, and a search reads only one cell and one row outside the few kilobytes that all share.
// Sharing whole runs as well saves nothing, as the lists of K follow no pattern.
//
// A Range table has no tree. Its bounds are a plain array.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/selector/table.h"
#include "image/format.h"
#include "image/packing.h"

namespace gemmlogic {

// The arrays that hold a table's rows. `Array` owns them or views them.
template <template <typename> typename Array>
struct RowArrays {
  Array<RunRecord> runs;
  Array<int64_t> ns;
  Array<CellRecord> cells;
  Array<DepthRecord> depths;
  Array<RangeRecord> ranges;
  Array<uint8_t> solutions;
  Array<uint8_t> lines;
  Array<uint8_t> speeds;
};
template <typename Record>
using OwnedArray = std::vector<Record>;
template <typename Record>
using ViewedArray = absl::Span<const Record>;

// Packs rows that are in the order of the search. Only a Range table has `upper_bounds`.
RowArrays<OwnedArray> PackRows(absl::Span<const RowRecord> rows,
                               absl::Span<const SizeKey> upper_bounds);

// Returns the first index in [first, last) for which `before` is false. It has no branch that
// depends on the data, as a processor could not predict one.
template <typename Before>
uint32_t PartitionPoint(uint32_t first, uint32_t last, Before before) {
  uint32_t count = last - first;
  if (count == 0) return first;
  for (; count > 1; count -= count / 2) first += before(first + count / 2 - 1) ? count / 2 : 0;
  return first + (before(first) ? 1 : 0);
}

// A view of the arrays, which have to outlive it.
class Rows {
 public:
  // A cell, with the run that it belongs to. The first is at {0, 0}.
  struct Place {
    uint32_t run;
    uint32_t cell;
  };

  // The rows at one Place. There is at least one, and they are sorted by batch count and then K.
  struct Cell {
    int64_t m;
    int64_t n;
    uint32_t first_row;
    uint32_t row_count;
    const DepthRecord* depths;

    // Returns whether all the rows have a batch count of one.
    bool unbatched() const { return depths[0].batch == 1 && depths[row_count - 1].batch == 1; }
  };

  // Views the rows of a table of this kind. Returns false unless every index is within its array,
  // every size is possible and every list is sorted.
  bool View(const RowArrays<ViewedArray>& arrays, RowMeaning meaning, size_t solution_count);

  uint32_t size() const { return size_; }
  uint32_t solution(uint32_t row) const { return solutions_[row]; }
  Row operator[](uint32_t row) const;
  absl::Span<const RangeRecord> ranges() const { return ranges_; }

  // The rest is for tables that are keyed by size and have rows.
  Cell at(Place place) const {
    const RunRecord& run = runs_[place.run];
    const CellRecord& cell = cells_[place.cell];
    return {run.m, ns_[run.first_n + (place.cell - run.first_cell)], cell.first_row,
            cells_[place.cell + 1].first_row - cell.first_row, &depths_[cell.first_depth]};
  }

  // These may return the place after the last cell, for which IsEnd() holds.
  Place StartOfRun(uint32_t run) const { return {run, runs_[run].first_cell}; }
  Place After(Place place) const {
    return {place.run + (place.cell + 1 == runs_[place.run + 1].first_cell ? 1 : 0),
            place.cell + 1};
  }
  bool IsEnd(Place place) const { return place.run == run_count_; }

  Place PlaceOf(uint32_t row) const;

  // Goes from the cell at `from` to the first run whose M is at least `m`, or else to the last run.
  // In that run it goes on to the first cell whose N is at least `n`, or else to the last cell.
  Place RoundUp(Place from, int64_t m, int64_t n) const {
    // A walk that goes on from cell to cell mostly needs neither search. At the first cell, where a
    // search starts, the processor could not predict that.
    const bool walks = from.cell != 0;
    const uint32_t run = walks && runs_[from.run].m >= m ? from.run : RoundUpRun(from.run, m);
    const Place first = {run, std::max(from.cell, runs_[run].first_cell)};
    return walks && at(first).n >= n ? first : Place{run, RoundUpCell(run, first.cell, n)};
  }

  // Returns the first row of exactly this size, if there is one.
  std::optional<uint32_t> Find(const SizeKey& size) const;

 private:
  uint32_t RoundUpRun(uint32_t first, int64_t m) const {
    return PartitionPoint(first, run_count_ - 1, [&](uint32_t run) { return runs_[run].m < m; });
  }
  uint32_t RoundUpCell(uint32_t run, uint32_t first, int64_t n) const {
    const uint32_t shift = runs_[run].first_n - runs_[run].first_cell;
    return PartitionPoint(first, runs_[run + 1].first_cell - 1,
                          [&](uint32_t cell) { return ns_[cell + shift] < n; });
  }

  const RunRecord* runs_ = nullptr;
  const int64_t* ns_ = nullptr;
  const CellRecord* cells_ = nullptr;
  const DepthRecord* depths_ = nullptr;
  uint32_t run_count_ = 0;
  uint32_t size_ = 0;
  PackedNumbers solutions_;
  absl::Span<const RangeRecord> ranges_;
  PackedNumbers lines_;
  PackedNumbers speeds_;
};

}  // namespace gemmlogic
