#pragma once

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/parameter_set.h"

namespace gemmlogic {

// Upstream's values for parameters that a file leaves out. The members of InternalSupportParams
// stand among the others. Lives as long as the program.
const ParameterSet& BuiltInDefaults(Behavior behavior);

}  // namespace gemmlogic
