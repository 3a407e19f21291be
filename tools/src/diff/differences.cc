#include "diff/differences.h"

#include <algorithm>
#include <array>
#include <utility>

#include "gemmlogic/selector/query.h"
#include "gemmlogic/selector/split.h"

namespace gemmlogic::tools {

std::vector<ParameterChange> RankedDifferences(const Solution& before, const Solution& after) {
  static constexpr std::array<absl::string_view, 9> kLeading = {
      "CustomKernelName", "MacroTile0",          "MacroTile1",
      "DepthU",           "GlobalSplitU",        "GlobalSplitUAlgorithm",
      "StreamK",          "WorkGroupMappingXCC", "MatrixInstruction"};
  std::vector<ParameterChange> differences = Differences(before, after);
  const std::vector<Parameter> type_fields = Fields(after.problem_type());
  const auto rank = [&](const ParameterChange& change) {
    return std::pair(std::ranges::count(type_fields, change.name, &Parameter::name),
                     std::ranges::find(kLeading, change.name) - kLeading.begin());
  };
  std::ranges::stable_sort(differences, {}, rank);
  return differences;
}

uint64_t WorkspaceOf(const Solution& solution, const Problem& problem, const Selector& selector) {
  return SplitProblem(solution.problem_type(), solution.spec(), solution.custom_call(),
                      Query(problem, selector.device(), selector.behavior()))
      .workspace_bytes;
}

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

}  // namespace gemmlogic::tools
