// An analytical estimate of a kernel's running time, by which Prediction libraries are ranked.
#pragma once

#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic {

// Lower ranks first. Pure; allocates nothing.
struct Estimate {
  // Whether the model rules the kernel out. Those count only where all kernels are ruled out.
  bool excluded = false;
  double cycles = 0;
};

Estimate EstimateLatency(const KernelSpec& spec, const Query& query);

}  // namespace gemmlogic
