#pragma once

#include "absl/status/status.h"
#include "plan/call.h"

namespace gemmlogic {

// What rules a call out before any of its kernels is packed, with the codes of Plan().
absl::Status CheckCall(const Call& call);

}  // namespace gemmlogic
