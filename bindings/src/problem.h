#pragma once

#include "absl/status/status.h"
#include "gemmlogic/gemmlogic.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::bindings {

// Sizes and most enumerations are left for Validate(), which every query calls.
absl::Status ReadProblem(const gemmlogic_problem* given, Problem& problem);
}  // namespace gemmlogic::bindings
