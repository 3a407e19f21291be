// The calls that cannot be planned, or would compute a wrong product.
#pragma once

#include "absl/status/status.h"
#include "plan/call.h"

namespace gemmlogic {

// Returns what rules a call out before any of its kernels is packed, with the codes of Plan(), or
// OK.
absl::Status CheckCall(const Call& call);

}  // namespace gemmlogic
