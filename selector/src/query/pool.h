// Which solutions are in the pool of a problem, and which of them stands for it as the fallback.
#pragma once

#include <tuple>

#include "gemmlogic/selector/selector.h"

namespace gemmlogic {

// Returns whether a solution of a table that is searched on the device is in the query's pool.
inline bool IsInPool(const Choice& choice, const Query& query) {
  return choice.solution.referenced() && !CheckSolution(choice.solution, query, choice.cu_fallback);
}

// Returns a key by which the fallback is the least of its pool.
inline auto FallbackRank(const Choice& choice) {
  const Solution& solution = choice.solution;
  return std::tuple(solution.fingerprint(), solution.file(), solution.position());
}

}  // namespace gemmlogic
