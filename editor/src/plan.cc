#include "plan.h"

#include <algorithm>

namespace gemmlogic::editor {

Plan::Plan(const Source& source) : base(&source) {
  solutions.reserve(source.solution_count());
  for (uint32_t i = 0; i < source.solution_count(); ++i) solutions.push_back({base, i});
  rows.reserve(source.row_count());
  for (uint32_t i = 0; i < source.row_count(); ++i)
    rows.push_back({base, i, source.SolutionOf(i), i});
}

void Plan::Swap(const std::vector<RowSwap>& swaps) {
  for (const RowSwap& swap : swaps) {
    for (const uint32_t place : swap.places) rows[place].from = nullptr;
    for (size_t i = 0; i < swap.rows.size(); ++i) {
      if (i < swap.places.size()) {
        (rows[swap.places[i]] = swap.rows[i]).place = swap.places[i];
      } else {
        rows.push_back(swap.rows[i]);
      }
    }
  }
  std::erase_if(rows, [](const PlannedRow& row) { return row.from == nullptr; });
}

void Plan::Remove(const std::vector<bool>& removed) {
  std::vector<PlannedSolution> kept;
  std::vector<uint32_t> moved_to(solutions.size());
  for (size_t i = 0; i < solutions.size(); ++i) {
    moved_to[i] = static_cast<uint32_t>(kept.size());
    if (!removed[i]) kept.push_back(std::move(solutions[i]));
  }
  solutions = std::move(kept);
  std::erase_if(rows, [&](const PlannedRow& row) { return removed[row.solution]; });
  for (PlannedRow& row : rows) row.solution = moved_to[row.solution];
}

std::vector<bool> Plan::Unreferenced() const {
  std::vector<bool> unreferenced(solutions.size(), HasRows(base->logic.library_type));
  for (const PlannedRow& row : rows) unreferenced[row.solution] = false;
  return unreferenced;
}

void Plan::Count(FileReport& report) const {
  for (const auto& [name, value] : header) report.header.push_back(name);
  report.solutions.removed += base->solution_count();
  for (const PlannedSolution& solution : solutions) {
    if (solution.from != base) {
      ++report.solutions.added;
      continue;
    }
    --report.solutions.removed;
    if (!solution.changes.empty()) ++report.solutions.replaced;
  }
  report.rows.removed += base->row_count();
  for (const PlannedRow& row : rows) {
    if (!row.place) {
      ++report.rows.added;
      continue;
    }
    --report.rows.removed;
    const PlannedSolution& solution = solutions[row.solution];
    if (row.from != base || solution.from != base ||
        solution.position != base->SolutionOf(row.row)) {
      ++report.rows.replaced;
    }
  }
}

absl::StatusOr<SourcePtr> Apply(const Plan& plan, const SourcePtr& base) {
  const std::vector<Splice> splices = SplicesOf(plan);
  if (splices.empty()) return base;
  return Prove(plan, Spliced(base->text, splices));
}

}  // namespace gemmlogic::editor
