// Turns the parameters of a solution into its KernelSpec and conditions.
#pragma once

#include <vector>

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// Fills in the spec and conditions of a solution whose parameters and source are set, working out
// again what upstream works out again. `target` may be null.
void ReadSpec(const ProblemType& type, const Target* target, Behavior behavior,
              LogicSolution& solution, std::vector<Fault>& faults);

}  // namespace gemmlogic
