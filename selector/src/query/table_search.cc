#include "query/table_search.h"

#include <algorithm>
#include <cstring>

#include "query/kernel_predicates.h"

namespace gemmlogic {

TableSearch::TableSearch(const TableData& table, const Query& query, absl::Span<Choice> out,
                         Trace::TableVisit* trace)
    : table_(table), query_(query), out_(out), trace_(trace), open_(table.referenced_count) {
  std::memset(verdicts_, kUnknown, std::min<size_t>(table.solutions.size(), kRemembered));
}

void TableSearch::Record(uint32_t solution, Verdict verdict) {
  if (solution >= kRemembered) return;
  verdicts_[solution] = verdict;
  if (verdict != kAccepted) --open_;
}

bool TableSearch::Check(uint32_t solution, uint32_t row) {
  const uint32_t type = table_.solutions[solution].type;
  Rejection rejection =
      type == accepted_type_ ? Rejection() : CheckType(table_.types[type], query_);
  if (!rejection) {
    accepted_type_ = type;
    rejection = CheckKernel(table_, solution, query_, /*cu_fallback=*/false);
  } else if (table_.types.size() == 1 && trace_ == nullptr) {
    open_ = 0;  // The others have the same type.
    return false;
  }
  Record(solution, rejection ? kRejected : kAccepted);
  if (rejection && trace_ != nullptr) [[unlikely]] {
    trace_->candidates.push_back({{&table_, solution}, row, rejection});
  }
  return !rejection;
}

void TableSearch::Take(uint32_t solution, uint32_t row) {
  const Solution taken(&table_, solution);
  if (solution >= kRemembered &&
      std::ranges::count(out_.first(found_), taken, &Choice::solution) != 0) {
    return;
  }
  Record(solution, kTaken);
  out_[found_++] = {.solution = taken, .row = row};
  if (trace_ != nullptr) [[unlikely]] {
    trace_->candidates.push_back({taken, row, {}});
  }
}

}  // namespace gemmlogic
