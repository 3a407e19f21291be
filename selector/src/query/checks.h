// The parts of the public checks that a search calls by themselves.
#pragma once

#include <cstdint>

#include "gemmlogic/selector/predicates.h"

namespace gemmlogic {

// Tests what CheckType() tests after CheckTypeRow().
Rejection CheckRestOfType(const ProblemType& type, const Query& query);

// Tests what CheckSolution() tests after CheckType().
Rejection CheckKernel(const TableData& table, uint32_t slot, const Query& query, bool cu_fallback);

}  // namespace gemmlogic
