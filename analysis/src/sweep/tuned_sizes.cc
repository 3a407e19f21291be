#include "sweep/tuned_sizes.h"

#include <algorithm>

#include "gemmlogic/logic/status_macros.h"
#include "selection/tuned_rows.h"
#include "sweep/axes.h"

namespace gemmlogic::analysis {
namespace {

// A range can be open, so it is given up after so many sizes in a row were turned down.
constexpr int64_t kMostTrialsInRange = 4096;

}  // namespace

absl::Status TunedSizes::FindRows() {
  const Query query = selector_.QueryFor(swept_.problem);
  const SizeKey size = query.size();
  const auto lists_fixed_sizes = [&](const Row& row) {
    for (size_t place = 0; place < size.size(); ++place) {
      const bool varies = place == PlaceOf(swept_.along.axis) ||
                          (swept_.across && place == PlaceOf(swept_.across->axis));
      if (!varies && !RowLists(row, place, size[place])) return false;
    }
    return true;
  };
  const auto is_rejected = [&](const ProblemType& type) {
    return static_cast<bool>(AdmitTypeRow(type, query));
  };
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector_.Tables());
  for (const Table& table : tables) {
    if (!ListsTunedSizes(table) || std::ranges::all_of(table.problem_types(), is_rejected))
      continue;
    for (uint32_t index = 0; index < table.row_count(); ++index) {
      if (const Row row = table.row(index); lists_fixed_sizes(row)) rows_.push_back(row);
    }
  }
  return absl::OkStatus();
}

void TunedSizes::StartLine(int64_t across_size) {
  const size_t place = PlaceOf(swept_.along.axis);
  line_ = across_size;
  found_.reset();
  stretches_.clear();
  for (const Row& row : rows_) {
    if (swept_.across && !RowLists(row, PlaceOf(swept_.across->axis), across_size)) continue;
    stretches_.push_back({row.size[place], UpperBound(row, place), row.size[place]});
  }
  std::ranges::sort(stretches_, {}, &Stretch::first);
}

absl::StatusOr<std::optional<int64_t>> TunedSizes::Above(int64_t size, int64_t across_size) {
  if (!line_) GEMMLOGIC_RETURN_IF_ERROR(FindRows());
  if (line_ != across_size) StartLine(across_size);
  if (found_ && *found_ > size) return found_;
  found_.reset();
  std::erase_if(stretches_, [&](const Stretch& each) { return each.last <= size; });
  for (Stretch& stretch : stretches_) {
    const int64_t start = std::max(stretch.first, size + 1);
    int64_t end = std::min(stretch.last + 1, start + kMostTrialsInRange);
    if (found_) end = std::min(end, *found_);
    for (stretch.untried = std::max(stretch.untried, start); stretch.untried < end;
         ++stretch.untried) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> best,
                                 selector_.Best(swept_.At(stretch.untried, across_size)));
      if (!best || !IsTuned(*best)) continue;
      found_ = stretch.untried;
      break;
    }
  }
  return found_;
}

}  // namespace gemmlogic::analysis
