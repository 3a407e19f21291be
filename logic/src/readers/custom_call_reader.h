#pragma once

#include <optional>
#include <vector>

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// The call of a handwritten kernel: its CustomKernel block, else what its source's metadata
// implies, else nothing. `solution` has its parameters, spec and source already. A malformed block
// adds a fault; one that is merely unknown to us sets CustomKernel::unsupported.
std::optional<CustomKernel> ReadCustomCall(const LogicSolution& solution, const ProblemType& type,
                                           std::vector<Fault>& faults);

}  // namespace gemmlogic
