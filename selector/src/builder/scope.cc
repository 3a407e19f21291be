#include "builder/scope.h"

#include <algorithm>

#include "gemmlogic/selector/predicates.h"
#include "type_row.h"

namespace gemmlogic {
namespace {

// `matches` is given a problem type and a query.
template <typename Matches>
bool IncludesBy(const Scope& scope, const LogicHeader& header, Behavior behavior, Matches matches) {
  if (!IncludesHardware(scope, header)) return false;
  if (scope.problems.empty() || !header.problem_type) return true;
  return std::ranges::any_of(scope.problems, [&](const Problem& problem) {
    return matches(*header.problem_type, Query(problem, Device(), behavior));
  });
}

}  // namespace

bool IncludesHardware(const Scope& scope, const LogicHeader& header) {
  if (header.target == nullptr) return true;
  const auto served = [&](const Device& device) { return Serves(HardwareOf(header), device); };
  return (scope.targets.empty() || std::ranges::count(scope.targets, header.target) != 0) &&
         (scope.devices.empty() || std::ranges::any_of(scope.devices, served));
}

bool IncludesIndexRow(const Scope& scope, const LogicHeader& header, Behavior behavior) {
  return IncludesBy(scope, header, behavior, [](const ProblemType& type, const Query& query) {
    return MatrixKey(type) == MatrixKey(query.needs);
  });
}

bool Scope::Includes(const LogicHeader& header, Behavior behavior) const {
  return IncludesBy(*this, header, behavior, [](const ProblemType& type, const Query& query) {
    return !AdmitTypeRow(type, query);
  });
}

}  // namespace gemmlogic
