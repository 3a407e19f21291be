#include "coverage/admission.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace gemmlogic::analysis {

uint64_t SolutionCounts::rejected() const {
  uint64_t count = 0;
  for (const Reason& reason : reasons) count += reason.solutions;
  return count;
}

Rejection RejectionOnDevice(const Selector& selector, const Solution& solution) {
  if (const Rejection rejection = selector.CheckTable(solution.table())) return rejection;
  return CheckDevice(solution.spec(), selector.device(), selector.behavior());
}

SolutionCounts CountSolutions(const Selector& selector, absl::Span<const Table> tables) {
  SolutionCounts admission;
  std::map<std::tuple<Predicate, int64_t, int64_t>, SolutionCounts::Reason> reasons;
  for (const Table& table : tables) {
    if (selector.CheckTable(table).predicate == Predicate::kHardware) {
      admission.for_other_parts += table.solution_count();
      continue;
    }
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      if (const Rejection rejection = RejectionOnDevice(selector, solution)) {
        SolutionCounts::Reason& reason =
            reasons[{rejection.predicate, rejection.found, rejection.limit}];
        if (reason.solutions == 0) reason = {rejection.predicate, Describe(rejection)};
        ++reason.solutions;
        continue;
      }
      ++admission.admitted;
      if (!solution.referenced()) ++admission.unreferenced;
      if (!Info(table.type()).ranked) ++admission.free_size;
    }
  }
  for (auto& [key, reason] : reasons) admission.reasons.push_back(std::move(reason));
  std::sort(
      admission.reasons.begin(), admission.reasons.end(), [](const auto& left, const auto& right) {
        return std::tie(right.solutions, left.message) < std::tie(left.solutions, right.message);
      });
  return admission;
}

}  // namespace gemmlogic::analysis
