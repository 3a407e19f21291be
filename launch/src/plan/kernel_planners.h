// The planner of each kind of kernel. It sets the kernel's name, grid and arguments, or returns why
// the launch cannot carry them.
#pragma once

#include "absl/status/status.h"
#include "gemmlogic/launch/plan.h"
#include "plan/argument_writer.h"
#include "plan/call.h"

namespace gemmlogic {

// Returns the workgroups of a main kernel that Tensile generates.
Extents GeneratedGrid(const Call& call);

// Returns the workgroups that a main kernel's CustomCall asks for.
Extents HandwrittenGrid(const Call& call);

// Plans the main kernel, with the arguments that Tensile generates for its version.
absl::Status PlanGeneratedKernel(const Call& call, KernelLaunch& kernel, FieldLog log);

// Plans the main kernel by its CustomCall.
absl::Status PlanHandwrittenKernel(const Call& call, KernelLaunch& kernel, FieldLog log);

// Plans the kernel that writes beta x C where the parts of a split will add to it.
absl::Status PlanBetaOnlyKernel(const Call& call, KernelLaunch& kernel, FieldLog log);

// Plans the kernel that adds up the workspace's partial results and applies the epilogue.
absl::Status PlanConversionKernel(const Call& call, KernelLaunch& kernel, FieldLog log);

// Plans the kernel that sums the rows of D into a bias gradient.
absl::Status PlanReductionKernel(const Call& call, KernelLaunch& kernel, FieldLog log);

}  // namespace gemmlogic
