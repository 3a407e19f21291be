// What Origami has measured of particular kernels, beyond its formulas.
#pragma once

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

// Returns the cycles of one iteration in which f32 inputs are converted and nothing is multiplied.
double ConversionCycles(const Workload& work);
// Returns how much faster a hand-scheduled main loop is than a generated one.
double MainLoopSpeedup(const Workload& work);
// Returns the factor on the whole time of a tile, for gfx950's emulated xf32.
double EmulationFactor(const Workload& work);

}  // namespace gemmlogic::prediction
