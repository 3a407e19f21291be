#include "query/table_search.h"

#include <algorithm>
#include <cstring>

#include "query/checks.h"

namespace gemmlogic {

void TableSearch::Run(GridSearch grid) {
  switch (table_.type) {
    case LibraryType::kEquality:
      return SearchEquality(*this);
    case LibraryType::kRange:
      return SearchRange(*this);
    case LibraryType::kPrediction:
      return SearchPrediction(*this);
    case LibraryType::kGridBased:
      return SearchGrid(*this, grid == GridSearch::kFromHeader ? table_.use_kd_tree
                                                               : grid == GridSearch::kKdTree);
    case LibraryType::kFreeSize:  // The ranked search does not ask these two.
    case LibraryType::kOther:
      return;
  }
}

void TableSearch::Record(uint32_t solution, Verdict verdict) {
  if (remembered_ == 0) {
    remembered_ = static_cast<uint32_t>(std::min<size_t>(table_.solutions.size(), kRemembered));
    std::memset(verdicts_, kUnknown, remembered_);
  }
  if (solution >= remembered_) return;
  verdicts_[solution] = verdict;
  if (verdict != kAccepted && open_ != 0) --open_;
}

bool TableSearch::Check(uint32_t solution, uint32_t row) {
  const uint32_t type = table_.solutions[solution].type;
  if (type != accepted_type_) {
    if (const Rejection rejection = table_.types_equal_rows
                                        ? CheckRestOfType(table_.types[type], query_)
                                        : CheckType(table_.types[type], query_)) {
      Reject(solution, row, rejection);
      if (table_.types.size() == 1 && trace_ == nullptr) open_ = 0;  // All have that type.
      return false;
    }
    accepted_type_ = type;
  }
  if (const Rejection rejection = CheckKernel(table_, solution, query_, /*cu_fallback=*/false)) {
    Reject(solution, row, rejection);
    return false;
  }
  if (first_accepted_ == UINT32_MAX) {
    first_accepted_ = solution;
  } else {
    Record(solution, kAccepted);
  }
  return true;
}

void TableSearch::Reject(uint32_t solution, uint32_t row, const Rejection& rejection) {
  Record(solution, kRejected);
  if (trace_ != nullptr) [[unlikely]] {
    trace_->candidates.push_back({{&table_, solution}, row, rejection});
  }
}

void TableSearch::Take(uint32_t solution, uint32_t row) {
  const Solution taken(&table_, solution);
  if (solution >= kRemembered &&
      std::ranges::count(out_.first(found_), taken, &Choice::solution) != 0) {
    return;
  }
  Choice& choice = out_[found_++];  // The ranked search fills in the rest.
  if (found_ < out_.size()) Record(solution, kTaken);
  choice.solution = taken;
  choice.row = row;
  if (trace_ != nullptr) [[unlikely]] {
    trace_->candidates.push_back({taken, row, {}});
  }
}

}  // namespace gemmlogic
