// The values of PerfMetric that Tensile knows. This header is not installed.
#pragma once

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// These are all but kDefaultPerfMetric. Upstream's build makes each a condition on the problem.
inline constexpr const char* kOtherPerfMetrics[] = {kStreamKPerfMetric, "CUEfficiency",
                                                    "Experimental",     "ExperimentalDTree",
                                                    "ExperimentalGrid", "ExperimentalMLP"};

}  // namespace gemmlogic
