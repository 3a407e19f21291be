// What the project's own kernel has to know to stand in for a solution's.
#pragma once

#include "absl/status/statusor.h"
#include "device/signature.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic::kernels {

// Returns the signature that the real kernel of this launch was compiled with, or an Unimplemented
// error if ours cannot stand in for it. It comes from the solution and the symbol alone, and shares
// no code with the planner that it is there to check.
absl::StatusOr<Signature> SignatureOf(const Selector& selector, const KernelLaunch& kernel);

}  // namespace gemmlogic::kernels
