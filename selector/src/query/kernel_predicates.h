#pragma once

#include <cstdint>

#include "gemmlogic/selector/predicates.h"

namespace gemmlogic {

// Tests what CheckSolution() tests after CheckType().
Rejection CheckKernel(const TableData& table, uint32_t slot, const Query& query, bool cu_fallback);

}  // namespace gemmlogic
