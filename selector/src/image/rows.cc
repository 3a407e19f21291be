#include "image/rows.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <unordered_map>

#include "gemmlogic/logic/hash.h"

namespace gemmlogic {
namespace {

// Gathers lists of records in one array, in which equal lists stand once.
template <typename Record>
class ListPool {
 public:
  explicit ListPool(std::vector<Record>& records) : records_(records) {}

  // Returns where the list starts.
  uint32_t Add(const std::vector<Record>& list) {
    const absl::string_view bytes = BytesOf(list);
    if (Holds(last_, bytes)) return last_.first;
    Slice& known = known_[StableHash(bytes)];
    if (!Holds(known, bytes)) known = Append(records_, list);
    last_ = known;
    return known.first;
  }

 private:
  static absl::string_view BytesOf(absl::Span<const Record> list) {
    return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(Record)};
  }
  bool Holds(Slice slice, absl::string_view bytes) const {
    return BytesOf({records_.data() + slice.first, slice.count}) == bytes;
  }

  std::vector<Record>& records_;
  std::unordered_map<uint64_t, Slice> known_;
  Slice last_;
};

void PackSizes(absl::Span<const RowRecord> rows, RowArrays<OwnedArray>& tree) {
  ListPool n_lists(tree.ns);
  ListPool depth_lists(tree.depths);
  std::vector<int64_t> ns;
  std::vector<DepthRecord> depths;
  const auto row_count = static_cast<uint32_t>(rows.size());
  for (uint32_t next = 1; next <= row_count; ++next) {
    const auto [m, n, batch, k] = rows[next - 1].size;
    depths.push_back({batch, k});
    const bool ends_run = next == row_count || rows[next].size[0] != m;
    if (!ends_run && rows[next].size[1] == n) continue;
    tree.cells.push_back({next - static_cast<uint32_t>(depths.size()), depth_lists.Add(depths)});
    depths.clear();
    ns.push_back(n);
    if (!ends_run) continue;
    tree.runs.push_back({m, static_cast<uint32_t>(tree.cells.size() - ns.size()), n_lists.Add(ns)});
    ns.clear();
  }
  tree.runs.push_back({.first_cell = static_cast<uint32_t>(tree.cells.size())});
  tree.cells.push_back({.first_row = row_count});
}

// Tells in one step whether a slice of an array is a sorted list. Many slices share their items,
// so checking each by itself could take quadratic time.
class SortedLists {
 public:
  template <typename Record, typename InOrder>
  SortedLists(absl::Span<const Record> records, InOrder in_order) : sorted_from_(records.size()) {
    for (uint32_t i = 1; i < records.size(); ++i) {
      sorted_from_[i] = in_order(records[i - 1], records[i]) ? sorted_from_[i - 1] : i;
    }
  }

  // `list` must not be empty.
  bool Has(Slice list) const {
    return list.Within(sorted_from_.size()) &&
           sorted_from_[list.first + list.count - 1] <= list.first;
  }

 private:
  std::vector<uint32_t> sorted_from_;  // Where the longest sorted list that ends at an item starts.
};

// Returns whether `parents` divide all their children among them, and each has a sorted list for
// its own. `first_child` and `first_item` are the fields that say where those two start.
template <typename Parent>
bool AreSoundParents(absl::Span<const Parent> parents, uint32_t Parent::* first_child,
                     uint32_t Parent::* first_item, const SortedLists& lists) {
  if (parents.empty() || parents.front().*first_child != 0) return false;
  for (size_t i = 0; i + 1 < parents.size(); ++i) {
    const uint32_t first = parents[i].*first_child;
    const uint32_t last = parents[i + 1].*first_child;
    if (last <= first || !lists.Has({parents[i].*first_item, last - first})) return false;
  }
  return true;
}

bool IsSoundTree(const RowArrays<ViewedArray>& tree) {
  if (!AreSoundParents(tree.runs, &RunRecord::first_cell, &RunRecord::first_n,
                       SortedLists(tree.ns, std::less())) ||
      !AreSoundParents(tree.cells, &CellRecord::first_row, &CellRecord::first_depth,
                       SortedLists(tree.depths, std::less_equal())) ||
      tree.runs.back().first_cell != tree.cells.size() - 1) {
    return false;
  }
  const absl::Span<const RunRecord> runs = tree.runs.first(tree.runs.size() - 1);
  const auto possible = [](DepthRecord each) {
    return IsTableSize(each.batch) && IsTableSize(each.k);
  };
  return std::ranges::adjacent_find(runs, std::greater_equal(), &RunRecord::m) == runs.end() &&
         std::ranges::all_of(runs, IsTableSize, &RunRecord::m) &&
         std::ranges::all_of(tree.ns, IsTableSize) && std::ranges::all_of(tree.depths, possible);
}

}  // namespace

RowArrays<OwnedArray> PackRows(absl::Span<const RowRecord> rows,
                               absl::Span<const SizeKey> upper_bounds) {
  // A row always takes a bit, so that a small file cannot claim a huge table.
  RowArrays<OwnedArray> arrays = {
      .solutions = PackedNumbers::Pack(rows, &RowRecord::solution, /*may_be_empty=*/false),
      .lines = PackedNumbers::Pack(rows, &RowRecord::line, /*may_be_empty=*/true),
      .speeds = PackedNumbers::Pack(rows, &RowRecord::speed_bits, /*may_be_empty=*/true)};
  if (upper_bounds.empty() && !rows.empty()) PackSizes(rows, arrays);
  for (size_t i = 0; i < upper_bounds.size(); ++i) {
    arrays.ranges.push_back({rows[i].size, upper_bounds[i]});
  }
  return arrays;
}

bool Rows::View(const RowArrays<ViewedArray>& arrays, RowMeaning meaning, size_t solution_count) {
  if (meaning == RowMeaning::kRange) {
    ranges_ = arrays.ranges;
    size_ = static_cast<uint32_t>(ranges_.size());
  } else if (!arrays.runs.empty()) {
    if (!IsSoundTree(arrays)) return false;
    runs_ = arrays.runs.data();
    ns_ = arrays.ns.data();
    cells_ = arrays.cells.data();
    depths_ = arrays.depths.data();
    run_count_ = static_cast<uint32_t>(arrays.runs.size() - 1);
    size_ = arrays.cells.back().first_row;
  }
  if (arrays.solutions.empty() != (size_ == 0) || !solutions_.View(arrays.solutions, size_) ||
      !lines_.View(arrays.lines, size_) || !speeds_.View(arrays.speeds, size_)) {
    return false;
  }
  uint32_t largest = 0;
  for (uint32_t row = 0; row < size_; ++row) largest = std::max(largest, solutions_[row]);
  return size_ == 0 || largest < solution_count;
}

Row Rows::operator[](uint32_t row) const {
  Row result = {.solution = solutions_[row],
                .speed = std::bit_cast<float>(speeds_[row]),
                .line = lines_[row]};
  if (ranges_.empty()) {
    const Cell cell = at(PlaceOf(row));
    const DepthRecord depth = cell.depths[row - cell.first_row];
    result.size = result.upper = {cell.m, cell.n, depth.batch, depth.k};
  } else {
    result.size = ranges_[row].lower;
    result.upper = ranges_[row].upper;
  }
  return result;
}

Rows::Place Rows::PlaceOf(uint32_t row) const {
  const auto ends_before = [&](uint32_t cell) { return cells_[cell + 1].first_row <= row; };
  const uint32_t run = PartitionPoint(
      0, run_count_ - 1, [&](uint32_t i) { return ends_before(runs_[i + 1].first_cell - 1); });
  return {run, PartitionPoint(runs_[run].first_cell, runs_[run + 1].first_cell - 1, ends_before)};
}

std::optional<uint32_t> Rows::Find(const SizeKey& size) const {
  if (size_ == 0) return std::nullopt;
  const uint32_t run = RoundUpRun(0, size[0]);
  if (runs_[run].m != size[0]) return std::nullopt;
  const Cell cell = at({run, RoundUpCell(run, runs_[run].first_cell, size[1])});
  const DepthRecord depth = {size[2], size[3]};
  const uint32_t row =
      PartitionPoint(0, cell.row_count - 1, [&](uint32_t i) { return cell.depths[i] < depth; });
  if (cell.n != size[1] || cell.depths[row] != depth) return std::nullopt;
  return cell.first_row + row;
}

}  // namespace gemmlogic
