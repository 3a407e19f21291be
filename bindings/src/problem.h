// Turns a C problem into a C++ one.
#pragma once

#include "absl/status/status.h"
#include "gemmlogic/gemmlogic.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic::bindings {

// Fills `problem`, which must start with its defaults. Sizes and most enumerations are left for
// Validate(), which every query calls.
absl::Status ReadProblem(const gemmlogic_problem* given, Problem& problem);

}  // namespace gemmlogic::bindings
