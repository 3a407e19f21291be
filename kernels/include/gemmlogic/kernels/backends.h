// Backends that run the project's own kernel in place of a solution's. That kernel decodes a plan's
// bytes and grid as the real one would, so a wrong plan gives a wrong product.
//
// Load() is Unimplemented for a solution that it cannot stand in for.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "gemmlogic/launch/backend.h"

namespace gemmlogic::kernels {

// Returns a backend that computes on the CPU. Its addresses are host pointers, and a launch is done
// when it returns.
std::unique_ptr<Backend> OpenCpuBackend();

// Opens the first NVIDIA GPU. The error is Unavailable without a driver or a GPU, and Unimplemented
// if gemmlogic was built without nvcc.
absl::StatusOr<std::unique_ptr<Backend>> OpenCudaBackend();

}  // namespace gemmlogic::kernels
