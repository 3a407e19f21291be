#include "coverage/admission.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace gemmlogic::tools {

uint64_t Admission::rejected() const {
  uint64_t count = 0;
  for (const Reason& reason : reasons) count += reason.solutions;
  return count;
}

Rejection RejectionOnDevice(const Selector& selector, const Solution& solution) {
  return CheckDevice(solution.spec(), selector.device(), selector.behavior());
}

Admission CountAdmission(const Selector& selector, absl::Span<const Table> tables) {
  Admission admission;
  std::map<std::tuple<Predicate, int64_t, int64_t>, Admission::Reason> reasons;
  for (const Table& table : tables) {
    if (!Serves(table.hardware(), selector.device())) {
      admission.for_other_parts += table.solution_count();
      continue;
    }
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      if (const Rejection rejection = RejectionOnDevice(selector, solution)) {
        Admission::Reason& reason =
            reasons[{rejection.predicate, rejection.found, rejection.limit}];
        if (reason.solutions == 0) reason = {rejection.predicate, Describe(rejection)};
        ++reason.solutions;
        continue;
      }
      ++admission.admitted;
      if (!solution.referenced()) ++admission.unreferenced;
      if (table.type() == LibraryType::kFreeSize) ++admission.free_size;
    }
  }
  for (auto& [key, reason] : reasons) admission.reasons.push_back(std::move(reason));
  std::sort(
      admission.reasons.begin(), admission.reasons.end(), [](const auto& left, const auto& right) {
        return std::tie(right.solutions, left.message) < std::tie(left.solutions, right.message);
      });
  return admission;
}

}  // namespace gemmlogic::tools
