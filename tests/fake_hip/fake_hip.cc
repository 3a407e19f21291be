#include "fake_hip.h"

#include <hip/hip_runtime_api.h>

#include <cstring>
#include <deque>

FakeHip& TheFakeHip() {
  static FakeHip hip;
  return hip;
}

namespace {

hipError_t Record(const std::string& call, const std::string& details = "") {
  TheFakeHip().log += call + (details.empty() ? "" : " ") + details + "\n";
  return TheFakeHip().failing == call ? hipErrorInvalidValue : hipSuccess;
}

std::string Triple(uint32_t x, uint32_t y, uint32_t z) {
  return std::to_string(x) + "x" + std::to_string(y) + "x" + std::to_string(z);
}

std::string On(hipStream_t stream) {
  return "on " + std::to_string(reinterpret_cast<uintptr_t>(stream));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

const char* hipGetErrorName(hipError_t /*error*/) { return "hipErrorInvalidValue"; }
hipError_t hipGetDeviceCount(int* count) {
  *count = 1;
  return hipSuccess;
}
hipError_t hipGetDevice(int* ordinal) {
  *ordinal = 0;
  return hipSuccess;
}
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int /*ordinal*/) {
  std::strncpy(properties->gcnArchName, "gfx942:sramecc+:xnack-", sizeof(properties->gcnArchName));
  properties->multiProcessorCount = 228;
  return hipSuccess;
}
hipError_t hipDeviceGetAttribute(int* /*value*/, hipDeviceAttribute_t /*name*/, int /*ordinal*/) {
  return hipErrorInvalidValue;
}

// A module is its code, and the log has the first word of that.
hipError_t hipModuleLoadData(hipModule_t* module, const void* code) {
  *module = static_cast<hipModule_t>(const_cast<void*>(code));
  const auto* text = static_cast<const char*>(code);
  return Record("hipModuleLoadData", std::string(text, std::strcspn(text, " \2")));
}
hipError_t hipModuleUnload(hipModule_t /*module*/) { return Record("hipModuleUnload"); }
hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
  const auto* code = reinterpret_cast<const char*>(module);
  if (code[0] != '\x7f' && std::strstr(code, name) == nullptr) return hipErrorNotFound;
  static std::deque<std::string> names;
  *function = reinterpret_cast<hipFunction_t>(&names.emplace_back(name));
  return Record("hipModuleGetFunction", name);
}

hipError_t hipMalloc(void** memory, size_t bytes) {
  static char nothing[2];
  *memory = nothing;
  return Record("hipMalloc", std::to_string(bytes));
}
hipError_t hipFree(void* /*memory*/) { return Record("hipFree"); }
hipError_t hipMemcpy(void* /*to*/, const void* /*from*/, size_t bytes, hipMemcpyKind kind) {
  return Record("hipMemcpy",
                std::to_string(bytes) + (kind == hipMemcpyHostToDevice ? " up" : " down"));
}
hipError_t hipMemsetAsync(void* /*to*/, int value, size_t bytes, hipStream_t stream) {
  return Record("hipMemsetAsync",
                std::to_string(bytes) + " to " + std::to_string(value) + " " + On(stream));
}
hipError_t hipStreamSynchronize(hipStream_t stream) {
  return Record("hipStreamSynchronize", On(stream));
}

hipError_t hipExtModuleLaunchKernel(hipFunction_t function, uint32_t global_x, uint32_t global_y,
                                    uint32_t global_z, uint32_t local_x, uint32_t local_y,
                                    uint32_t local_z, size_t lds, hipStream_t stream,
                                    void** parameters, void** extra, hipEvent_t /*start*/,
                                    hipEvent_t /*stop*/, uint32_t /*flags*/) {
  if (lds != 0 || parameters != nullptr || extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER ||
      extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE || extra[4] != HIP_LAUNCH_PARAM_END) {
    return hipErrorInvalidValue;
  }
  const auto* bytes = static_cast<const uint8_t*>(extra[1]);
  TheFakeHip().last_arguments.assign(bytes, bytes + *static_cast<const size_t*>(extra[3]));
  return Record("hipExtModuleLaunchKernel", *reinterpret_cast<const std::string*>(function) + " " +
                                                Triple(global_x, global_y, global_z) + " in " +
                                                Triple(local_x, local_y, local_z) + " " +
                                                On(stream));
}

#ifdef GEMMLOGIC_HIP_HAS_CLUSTERS
hipError_t hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG* /*config*/, hipFunction_t /*function*/,
                                void** /*parameters*/, void** /*extra*/) {
  return Record("hipDrvLaunchKernelEx");
}
#endif

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
