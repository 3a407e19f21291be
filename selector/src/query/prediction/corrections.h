// What Origami has measured of particular kernels, beyond its formulas.
#pragma once

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

// The cycles of one iteration in which f32 inputs are converted and no matrix instruction runs.
double ConversionCycles(const Workload& work);
// How much faster a hand-scheduled main loop is than a generated one.
double MainLoopSpeedup(const Workload& work);
// A factor on the whole time of a tile, for gfx950's emulated xf32.
double EmulationFactor(const Workload& work);

}  // namespace gemmlogic::prediction
