#include "diff/differences.h"

#include <algorithm>
#include <array>

#include "gemmlogic/selector/query.h"
#include "gemmlogic/selector/split.h"

namespace gemmlogic::tools {

std::vector<ParameterChange> RankedDifferences(const Solution& before, const Solution& after) {
  static constexpr std::array<absl::string_view, 9> kLeading = {
      "CustomKernelName", "MacroTile0",          "MacroTile1",
      "DepthU",           "GlobalSplitU",        "GlobalSplitUAlgorithm",
      "StreamK",          "WorkGroupMappingXCC", "MatrixInstruction"};
  std::vector<ParameterChange> differences = Differences(before, after);
  std::ranges::stable_sort(differences, {}, [](const ParameterChange& change) {
    return std::ranges::find(kLeading, change.name) - kLeading.begin();
  });
  return differences;
}

uint64_t WorkspaceOf(const Solution& solution, const Problem& problem, const Selector& selector) {
  return SplitProblem(solution.problem_type(), solution.spec(), solution.custom_call(),
                      Query(problem, selector.device(), selector.behavior()))
      .workspace_bytes;
}

}  // namespace gemmlogic::tools
