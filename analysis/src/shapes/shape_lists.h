// What the analyses need of shapes beyond the installed header.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "gemmlogic/analysis/shapes.h"

namespace gemmlogic::analysis {

// Returns the problem with the default sizes, strides and workspace.
Problem WithoutSizes(Problem problem);

// Returns an error that names the first shape without a device, if there is one.
absl::Status RequireDevices(const std::vector<Shape>& shapes);

}  // namespace gemmlogic::analysis
