#pragma once

#include "absl/status/status.h"
#include "gemmlogic/gemmlogic.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::bindings {

// Sizes and most enumerations are left for Validate(), which every query calls.
absl::Status ReadProblem(const gemmlogic_problem* given, Problem& problem);
// The problem as `choice` would compute it: in f32 if it stands in for an xf32 solution.
absl::Status ReadProblemFor(const Choice& choice, const gemmlogic_problem* given, Problem& problem);

}  // namespace gemmlogic::bindings
