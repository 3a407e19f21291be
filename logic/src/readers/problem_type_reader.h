#pragma once

#include <optional>
#include <vector>

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// A ProblemType mapping after upstream's defaults and corrections. Empty if it adds a fault.
std::optional<ProblemType> ReadProblemType(Node mapping, Behavior behavior,
                                           std::vector<Fault>& faults);

}  // namespace gemmlogic
