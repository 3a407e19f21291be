// The text that `coverage` prints.
#pragma once

#include <string>

#include "gemmlogic/analysis/coverage.h"

namespace gemmlogic::tools {

// Returns a summary of the devices if there are several, and then a part for each.
std::string CoverageText(const analysis::CoverageReport& report);

}  // namespace gemmlogic::tools
