// Which logic serves a device, and whether one solution is admitted for a problem. Everything
// outside the ranked search that has such a question asks here.

#include <algorithm>

#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/selector/predicates.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic {

Hardware HardwareOf(const LogicHeader& header) {
  return {header.target != nullptr ? header.target->name : absl::string_view(header.architecture),
          header.cu_count, header.chip_ids};
}

bool IsSelectedMetric(absl::string_view perf_metric) { return perf_metric == kDefaultPerfMetric; }

bool Serves(const Hardware& hardware, const Device& device) {
  const Target& target = *device.target;
  if (hardware.architecture != target.name &&
      (hardware.architecture != kAnyArchitecture || target.has(Target::kHostKernelsOnly))) {
    return false;
  }
  if (hardware.cu_count != 0 && hardware.cu_count != device.cu_count) return false;
  const auto lists = [](absl::Span<const uint16_t> ids, uint16_t id) {
    return std::ranges::find(ids, id) != ids.end();
  };
  return hardware.chip_ids.empty() || lists(hardware.chip_ids, device.chip_id) ||
         (lists(target.chip_ids, device.chip_id) &&
          lists(hardware.chip_ids, target.chip_ids.front()));
}

bool IsCuFallback(const Hardware& hardware, const Device& device, Behavior behavior) {
  return behavior.has(Switch::kCuFallback) && device.target->has_cu_fallback &&
         device.cu_count != device.target->cu_count && hardware.cu_count == 0;
}

Rejection AdmitTypeRow(const ProblemType& type, const Query& query) {
  const Rejection rejection = CheckTypeRow(type, query);
  if (rejection.predicate != Predicate::kXf32) return rejection;
  Query retry = query;
  return NextAttempt(retry) ? CheckTypeRow(type, retry) : rejection;
}

Admission Admit(const Solution& solution, const Query& query) {
  Admission admission = {.choice = {solution}};
  Choice& choice = admission.choice;
  const Hardware hardware = solution.table().hardware();
  if (!Serves(hardware, query.device)) {
    admission.rejection = {Predicate::kHardware};
    return admission;
  }
  choice.cu_fallback = IsCuFallback(hardware, query.device, query.behavior);
  admission.rejection = CheckSolution(solution, query, choice.cu_fallback);
  if (admission.rejection.predicate == Predicate::kXf32) {
    Query retry = query;
    choice.xf32_fallback = NextAttempt(retry);
    admission.rejection = CheckSolution(solution, retry, choice.cu_fallback);
  }
  return admission;
}

}  // namespace gemmlogic
