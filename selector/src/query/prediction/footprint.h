// Which tiles run at the same time behind one cache. That follows from the order in which the
// kernel hands tiles to workgroups, which hipBLASLt chooses at launch and the model foresees.
#pragma once

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

// What the first round of workgroups touches.
struct Footprints {
  Extents device;  // Behind the MALL.
  Extents xcd;     // Behind the L2 of an XCD that is not at an edge of the grid; may be empty.
  uint64_t xcd_workgroups = 0;
  // Whether consecutive workgroups go to different XCDs, as the hardware deals them.
  bool dealt = false;
};

// Returns the footprints of a kernel under the order that the launch will choose for it.
Footprints FindFootprints(const Workload& work);

}  // namespace gemmlogic::prediction
