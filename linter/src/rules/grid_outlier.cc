#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// Below this M or N a small tile is what one expects.
constexpr int64_t kLeastSide = 512;
// An outlier's tile is so many times smaller than its neighbours' median, or more.
constexpr int64_t kOutlierRatio = 8;
constexpr size_t kFewestNeighbours = 4;

int64_t TileArea(const LogicFile& logic, const TableRow& row) {
  const LogicSolution& solution = logic.solutions[row.solution];
  if (solution.faulty || solution.spec.host) return 0;
  return int64_t{solution.spec.macro_tile_m} * solution.spec.macro_tile_n;
}

// The neighbours of a row differ from it in one of M, N and K, by one step among the values that
// the table has there.
class Neighbourhood {
 public:
  explicit Neighbourhood(const LogicFile& logic) : logic_(logic), by_size_(logic.rows.size()) {
    std::iota(by_size_.begin(), by_size_.end(), 0);
    const auto order = [&](uint32_t row) {
      return std::pair(logic.rows[row].size, TileArea(logic, logic.rows[row]));
    };
    if (!std::ranges::is_sorted(by_size_, {}, order)) std::ranges::sort(by_size_, {}, order);
    for (const size_t axis : kAxes) {
      absl::flat_hash_set<int64_t> values;
      for (const TableRow& row : logic.rows) values.insert(row.size[axis]);
      steps_[axis].assign(values.begin(), values.end());
      std::ranges::sort(steps_[axis]);
    }
  }

  // Returns the lower median of the tile areas around the row of this size, or 0 if it has too few
  // neighbours to tell.
  int64_t MedianAround(const SizeKey& size) const {
    const auto size_of = [&](uint32_t row) -> const SizeKey& { return logic_.rows[row].size; };
    std::vector<int64_t> areas;
    for (const size_t axis : kAxes) {
      const std::vector<int64_t>& steps = steps_[axis];
      const auto own = std::ranges::lower_bound(steps, size[axis]);
      const auto add = [&](int64_t step) {
        SizeKey beside = size;
        beside[axis] = step;
        const auto row = std::ranges::lower_bound(by_size_, beside, {}, size_of);
        if (row == by_size_.end() || size_of(*row) != beside) return;
        areas.push_back(TileArea(logic_, logic_.rows[*row]));
      };
      if (own != steps.begin()) add(own[-1]);
      if (own + 1 != steps.end()) add(own[1]);
    }
    if (areas.size() < kFewestNeighbours) return 0;
    std::ranges::sort(areas);
    return areas[(areas.size() - 1) / 2];
  }

 private:
  static constexpr size_t kAxes[] = {0, 1, 3};

  const LogicFile& logic_;
  std::vector<uint32_t> by_size_;  // These are indices into its rows.
  std::array<std::vector<int64_t>, 4> steps_;
};

void CheckGridOutlier(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  if (Info(logic.library_type).rows != RowMeaning::kNearSizes) return;
  int64_t largest = 0;
  for (const TableRow& row : logic.rows) largest = std::max(largest, TileArea(logic, row));
  std::optional<Neighbourhood> neighbourhood;
  for (size_t index = 0; index < logic.rows.size(); ++index) {
    const TableRow& row = logic.rows[index];
    if (row.size[0] < kLeastSide || row.size[1] < kLeastSide) continue;
    const int64_t area = TileArea(logic, row);
    if (area == 0 || area > largest / kOutlierRatio) continue;
    if (!neighbourhood) neighbourhood.emplace(logic);
    const int64_t median = neighbourhood->MedianAround(row.size);
    if (area > median / kOutlierRatio) continue;
    const KernelSpec& spec = logic.solutions[row.solution].spec;
    const std::string tile = absl::StrCat(spec.macro_tile_m, "x", spec.macro_tile_n);
    reporter.Report(
        {.at = RowPosition(logic, index),
         .subject = RowIdentity(logic, index),
         .value = tile,
         .message = absl::StrCat("this row's tile of ", tile, " has ", area,
                                 " elements, but the median of its neighbours is ", median)});
  }
}

}  // namespace

extern const Rule kGridOutlier = {
    .info =
        {
            .name = "grid-outlier",
            .severity = Severity::kWarning,
            .what = "A grid row with M and N of 512 or more has a tile of at most an eighth of the "
                    "area of its neighbours' median.",
            .why = "That is the mark of a failed measurement or a wrong index, and every size near "
                   "the row gets the slow kernel. Its neighbours are the rows one step away in M, "
                   "N or K, and it needs four of them.",
            .example = "- - [6144, 2048, 1, 8192]\n"
                       "  - [0, 0.0]  # 16x16, among tiles of 128x128",
            .fix = "Tune the size again, or give it the solution of a neighbour.",
            .in_rocblas = false,
        },
    .check_file = CheckGridOutlier,
};

}  // namespace gemmlogic::lint
