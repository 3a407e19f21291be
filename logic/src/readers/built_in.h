// Upstream's values for the parameters that a file leaves out. The members of
// InternalSupportParams stand among the others. The sets live as long as the program.
#pragma once

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/parameter_set.h"

namespace gemmlogic {

// Returns the values of KeyInfo::built_in, which no profile or switch affects.
const ParameterSet& SchemaDefaults();

// Returns the values in force under `behavior`: SchemaDefaults(), below a layer for each of its
// switches that changes a default.
const ParameterSet& BuiltInDefaults(Behavior behavior);

}  // namespace gemmlogic
