#include "diff/details.h"

#include <bit>
#include <limits>

#include "gemmlogic/selector/query.h"
#include "gemmlogic/selector/split.h"

namespace gemmlogic::analysis {
namespace {

// The candidate that the search turned down in place of `other`, the other side's answer: the one
// at its place, or else the first in a table of its type.
std::optional<Trace::Candidate> RejectedInPlaceOf(const Solution& other, const Problem& problem,
                                                  const Selector& selector) {
  Trace trace;
  Choice choice;
  if (!selector.Top(problem, {&choice, 1}, &trace).ok()) return std::nullopt;
  std::optional<Trace::Candidate> first;
  for (const Trace::RowVisit& row : trace.rows) {
    for (const Trace::TableVisit& visit : row.tables) {
      if (visit.table.type() != other.table().type()) continue;
      for (const Trace::Candidate& candidate : visit.candidates) {
        if (!candidate.rejection) continue;
        const Solution& solution = candidate.solution;
        if (solution.position() == other.position() && solution.file() == other.file())
          return candidate;
        if (!first) first = candidate;
      }
    }
  }
  return first;
}

}  // namespace

uint64_t WorkspaceOf(const Outcome& outcome, const Problem& problem, const Selector& selector) {
  if (!outcome.choice) return 0;
  const Solution& solution = outcome.choice->solution;
  return SplitProblem(solution.problem_type(), solution.spec(), solution.custom_call(),
                      selector.QueryFor(problem))
      .workspace_bytes;
}

int SearchOrderOf(const Outcome& outcome) {
  constexpr int kNever = std::numeric_limits<int>::max();
  if (!outcome.choice) return kNever;
  return outcome.choice->unranked ? kNever - 1
                                  : Info(outcome.choice->solution.table().type()).search_order;
}

TransitionDetails DetailsOf(const DiffReport& report, const Transition& transition) {
  const auto& [before, after, changes, missing_files] = transition;
  const Study& study = report.studies[changes.front().study];
  const Problem problem = study.At(changes.front().size);
  const ComparedDevice& on =
      *report.On(study.devices[std::countr_zero(changes.front().devices)], study.environment);
  TransitionDetails details = {.rejected_now = SearchOrderOf(before) < SearchOrderOf(after),
                               .old_workspace = WorkspaceOf(before, problem, on.before),
                               .new_workspace = WorkspaceOf(after, problem, on.after)};
  if (SearchOrderOf(before) == SearchOrderOf(after)) return details;
  details.rejected = details.rejected_now
                         ? RejectedInPlaceOf(before.choice->solution, problem, on.after)
                         : RejectedInPlaceOf(after.choice->solution, problem, on.before);
  return details;
}

}  // namespace gemmlogic::analysis
