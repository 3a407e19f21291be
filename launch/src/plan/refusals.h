// The calls that cannot be planned, or would compute a wrong product.
#pragma once

#include "absl/status/status.h"
#include "plan/call.h"

namespace gemmlogic {

// Returns what rules a call out before any of its kernels is packed, with the codes of Plan(), or
// OK.
absl::Status CheckCall(const Call& call);

// Returns OutOfRange if the target would launch only a part of the kernel's grid, and report
// success.
absl::Status CheckGrid(const KernelLaunch& kernel, const Target& target);

}  // namespace gemmlogic
