// The calls that the backend makes into the HIP runtime.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

struct HipRuntime {
  // Loads the runtime's shared library. It is an error if that or one of its functions is missing.
  static absl::StatusOr<HipRuntime> Open(const std::string& path);

  // Returns OK for hipSuccess, and else an error such as "hipMalloc failed: hipErrorOutOfMemory".
  // If there is a subject, " for SUBJECT" follows the name of the call.
  absl::Status Check(hipError_t error, absl::string_view call,
                     absl::string_view subject = {}) const {
    return error == hipSuccess ? absl::OkStatus() : Failure(error, call, subject);
  }
  absl::Status Failure(hipError_t error, absl::string_view call, absl::string_view subject) const;

  decltype(&hipGetErrorName) error_name;
  decltype(&hipGetDeviceCount) device_count;
  decltype(&hipGetDevice) current_device;
  decltype(&hipGetDeviceProperties) properties;
  decltype(&hipDeviceGetAttribute) attribute;
  decltype(&hipModuleLoadData) load_module;
  decltype(&hipModuleUnload) unload_module;
  decltype(&hipModuleGetFunction) get_function;
  hipError_t (*allocate)(void**, size_t);  // hipMalloc is overloaded.
  decltype(&hipFree) free;
  decltype(&hipMemcpy) copy;
  decltype(&hipMemsetAsync) fill;
  decltype(&hipStreamSynchronize) synchronize;
  // hipExtModuleLaunchKernel, whose header only HIP's own compiler can read.
  hipError_t (*launch)(hipFunction_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t,
                       size_t, hipStream_t, void**, void**, hipEvent_t, hipEvent_t, uint32_t);
#ifdef GEMMLOGIC_HIP_HAS_CLUSTERS
  decltype(&hipDrvLaunchKernelEx) launch_clusters;
#endif
};

}  // namespace gemmlogic
