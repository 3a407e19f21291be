// The rows of a GridBased table that answers the sizes which were not measured.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/internal/host_logic.h"
#include "import/timings.h"

namespace gemmlogic::analysis {

// Returns the rows, which name some of `chosen`. Those are indices into `kernels`, and each can
// compute one of `sizes` at least. A problem that any of them accepts gets an answer.
std::vector<editor::HostRow> GridRows(const TimedSizes& sizes,
                                      const std::vector<editor::HostKernel>& kernels,
                                      const std::vector<uint32_t>& chosen);

}  // namespace gemmlogic::analysis
