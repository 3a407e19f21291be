// The text that `coverage` prints.
#pragma once

#include <string>

#include "gemmlogic/analysis/untuned.h"

namespace gemmlogic::tools {

// Returns a summary of the devices if there are several, and then a part for each.
std::string CoverageText(const analysis::CoverageReport& report);

// Prints each device's untuned shapes, the heaviest first.
void PrintUntunedText(const analysis::CoverageReport& report, analysis::Weighing by);

// Returns a line after `prefix` that says how many shapes could not be read, if any could not.
std::string UnreadText(const analysis::CoverageReport& report, absl::string_view prefix);

}  // namespace gemmlogic::tools
