#pragma once

#include "absl/status/statusor.h"
#include "device/signature.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic::kernels {

// The signature that the real kernel of this launch was compiled with. It comes from the solution
// and the symbol alone, and shares no code with the planner that it is there to check.
absl::StatusOr<Signature> SignatureOf(const Selector& selector, const KernelLaunch& kernel);

// Unimplemented for any type but f32, f16 and bf16.
absl::StatusOr<Element> ElementOf(DataType type);

}  // namespace gemmlogic::kernels
