// A sweep in each output format. All but the page print each interval as it is found.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/sweep.h"

namespace gemmlogic::tools {

// Prints a table of the intervals, in which several devices stand side by side, and the kernels.
absl::Status PrintSweepText(const analysis::Sweep& sweep);

// These print a line for each interval, one device after another.
absl::Status PrintSweepJson(const analysis::Sweep& sweep);
absl::Status PrintSweepCsv(const analysis::Sweep& sweep);

// Returns one page that loads nothing else, for the library called `name`. It is an error if the
// sweep has more intervals than a page can draw.
absl::StatusOr<std::string> FormatSweepHtml(const analysis::Sweep& sweep, const std::string& name);

}  // namespace gemmlogic::tools
