#include "hip/runtime.h"

#include "absl/strings/str_cat.h"
#include "backend/runtime_library.h"

// HIP's headers rename some calls by macro, and the library knows the new name.
#define GEMMLOGIC_SYMBOL(function) GEMMLOGIC_SYMBOL_EXPANDED(function)
#define GEMMLOGIC_SYMBOL_EXPANDED(function) #function

namespace gemmlogic {

absl::StatusOr<HipRuntime> HipRuntime::Open(const std::string& path) {
  RuntimeLibrary library(path.empty() ? absl::StrCat("libamdhip64.so.", HIP_VERSION_MAJOR) : path);
  HipRuntime hip = {};
  library.Bind("hipGetErrorName", hip.error_name);
  library.Bind("hipGetDeviceCount", hip.device_count);
  library.Bind("hipGetDevice", hip.current_device);
  library.Bind(GEMMLOGIC_SYMBOL(hipGetDeviceProperties), hip.properties);
  library.Bind("hipDeviceGetAttribute", hip.attribute);
  library.Bind("hipModuleLoadData", hip.load_module);
  library.Bind("hipModuleUnload", hip.unload_module);
  library.Bind("hipModuleGetFunction", hip.get_function);
  library.Bind("hipMalloc", hip.allocate);
  library.Bind("hipFree", hip.free);
  library.Bind("hipMemcpy", hip.copy);
  library.Bind("hipMemsetAsync", hip.fill);
  library.Bind("hipStreamSynchronize", hip.synchronize);
  // HIP 5.2 exports this one with C++ linkage only.
  library.Bind(library.Has("hipExtModuleLaunchKernel")
                   ? "hipExtModuleLaunchKernel"
                   : "_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_"
                     "P11ihipEvent_tS6_j",
               hip.launch);
#ifdef GEMMLOGIC_HIP_HAS_CLUSTERS
  library.Bind("hipDrvLaunchKernelEx", hip.launch_clusters);
#endif
  if (!library.status().ok()) return library.status();
  return hip;
}

absl::Status HipRuntime::Failure(hipError_t error, absl::string_view call,
                                 absl::string_view subject) const {
  return absl::InternalError(
      absl::StrCat(call, subject.empty() ? "" : " for ", subject, " failed: ", error_name(error)));
}

}  // namespace gemmlogic
