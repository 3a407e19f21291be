// Reads how a handwritten kernel is called.
#pragma once

#include <optional>
#include <vector>

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// Returns the call of a handwritten kernel: its CustomKernel block, else what its source's metadata
// implies. The result is empty if there is neither. `solution` must have its parameters, spec and
// source already. A malformed block adds a fault; one that is merely unknown to us sets
// CustomKernel::unsupported.
std::optional<CustomKernel> ReadCustomCall(const LogicSolution& solution,
                                           std::vector<Fault>& faults);

}  // namespace gemmlogic
