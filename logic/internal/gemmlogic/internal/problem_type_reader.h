// Reads the ProblemType of a logic file or a custom kernel. Part of gemmlogic::readers, and not
// installed.
#pragma once

#include <optional>
#include <vector>

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// Returns the problem type in `mapping`, after upstream's defaults and corrections. The result is
// empty if a fault was added.
std::optional<ProblemType> ReadProblemType(Node mapping, Behavior behavior,
                                           std::vector<Fault>& faults);

}  // namespace gemmlogic
