// One table's part in a ranked search. Each library type has a file for its way through the rows.
#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "gemmlogic/selector/query.h"
#include "gemmlogic/selector/selector.h"
#include "gemmlogic/selector/trace.h"
#include "image/image.h"

namespace gemmlogic {

// Checks each solution at most once, and collects the answer.
class TableSearch {
 public:
  // `out` has room for as many as are still wanted. `trace` may be null.
  TableSearch(const TableData& table, const Query& query, absl::Span<Choice> out,
              Trace::TableVisit* trace)
      : table_(table), query_(query), out_(out), trace_(trace), open_(table.referenced_count) {}

  // Searches the table in the way of its kind.
  void Run(GridSearch grid);

  const TableData& table() const { return table_; }
  const Query& query() const { return query_; }
  size_t wanted() const { return out_.size(); }
  size_t found() const { return found_; }
  bool traced() const { return trace_ != nullptr; }
  // Returns whether there are enough, or no solution is left that could be added.
  bool done() const { return found_ == out_.size() || open_ == 0; }

  // Returns false if the solution is known to be turned down or is already in the answer.
  bool IsOpen(uint32_t solution) const { return verdict(solution) <= kAccepted; }

  // Returns whether the solution accepts the query. `row` is the one that names the solution, or
  // Choice::kNoRow.
  bool Accepts(uint32_t solution, uint32_t row) {
    const Verdict known = verdict(solution);
    return known == kUnknown ? solution == first_accepted_ || Check(solution, row)
                             : known != kRejected;
  }
  // Adds the solution if it accepts the problem and is not there yet. There must be room.
  void Offer(uint32_t solution, uint32_t row) {
    if (IsOpen(solution) && Accepts(solution, row)) Take(solution, row);
  }
  void OfferRow(uint32_t row) { Offer(table_.rows.solution(row), row); }

  // Returns the rows that the device is not locked out of. A traced search gets them all, since it
  // has to show each solution that it turns down.
  DeviceClasses::Usable UsableRows() const {
    return trace_ == nullptr ? table_.device_classes.On(query_, /*cu_fallback=*/false)
                             : DeviceClasses::Usable();
  }

  void NoteKdTree() {
    if (trace_ != nullptr) trace_->kd_tree = true;
  }

 private:
  enum Verdict : uint8_t { kUnknown, kAccepted, kTaken, kRejected };
  // Solutions beyond these are checked again whenever they come up.
  static constexpr uint32_t kRemembered = 16384;

  Verdict verdict(uint32_t solution) const {
    return solution < remembered_ ? verdicts_[solution] : kUnknown;
  }
  void Record(uint32_t solution, Verdict verdict);
  bool Check(uint32_t solution, uint32_t row);
  void Reject(uint32_t solution, uint32_t row, const Rejection& rejection);
  void Take(uint32_t solution, uint32_t row);

  const TableData& table_;
  const Query& query_;
  absl::Span<Choice> out_;
  Trace::TableVisit* trace_;
  size_t found_ = 0;
  uint32_t open_;
  uint32_t accepted_type_ = UINT32_MAX;
  // Most searches end with the first solution that they check, so the verdicts are cleared only
  // when there is a second one to note.
  uint32_t first_accepted_ = UINT32_MAX;
  uint32_t remembered_ = 0;
  Verdict verdicts_[kRemembered];
};

// Each of these offers the solutions of one kind of table, in upstream's order.
void SearchEquality(TableSearch& search);
void SearchRange(TableSearch& search);
void SearchPrediction(TableSearch& search);
void SearchGrid(TableSearch& search, bool use_kd_tree);

}  // namespace gemmlogic
