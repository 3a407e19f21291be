// Holds launch/src/hip/abi.h to the headers of an installed HIP. It passes if it compiles. To try
// another version:
//
//   c++ -std=c++20 -fsyntax-only -I launch/src -isystem FOLDER tests/hip/abi_check.cpp
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <string_view>
#include <type_traits>

#include "hip/abi.h"

#if HIP_VERSION_MAJOR >= 6
#include <hip/hip_ext.h>
#endif

namespace gemmlogic::hip {
namespace {

// A handle or a record stands for any other, and an enumeration for any other of its size.
template <typename Ours, typename Theirs>
constexpr bool Agrees() {
  if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>) {
    return Agrees<std::remove_pointer_t<Ours>, std::remove_pointer_t<Theirs>>();
  } else if constexpr (std::is_enum_v<Ours> && std::is_enum_v<Theirs>) {
    return sizeof(Ours) == sizeof(Theirs);
  } else if constexpr (std::is_class_v<Theirs>) {
    return std::is_void_v<Ours> || std::is_class_v<Ours>;
  } else {
    return std::is_same_v<Ours, Theirs>;
  }
}

template <typename Result, typename... Ours, typename TheirResult, typename... Theirs>
constexpr bool SameCall(Result (* /*ours*/)(Ours...), TheirResult (* /*theirs*/)(Theirs...)) {
  return Agrees<Result, TheirResult>() && (Agrees<Ours, Theirs>() && ...);
}

constexpr Calls kCalls = {};
static_assert(!SameCall(kCalls.Free, &hipGetDevice));
static_assert(SameCall(kCalls.GetErrorName, &hipGetErrorName));
static_assert(SameCall(kCalls.GetLastError, &hipGetLastError));
static_assert(SameCall(kCalls.GetDeviceCount, &hipGetDeviceCount));
static_assert(SameCall(kCalls.GetDevice, &hipGetDevice));
static_assert(SameCall(kCalls.GetDeviceProperties, &hipGetDeviceProperties));
static_assert(SameCall(kCalls.DeviceGetAttribute, &hipDeviceGetAttribute));
static_assert(SameCall(kCalls.ModuleLoadData, &hipModuleLoadData));
static_assert(SameCall(kCalls.ModuleUnload, &hipModuleUnload));
static_assert(SameCall(kCalls.ModuleGetFunction, &hipModuleGetFunction));
static_assert(SameCall(kCalls.Malloc, static_cast<hipError_t (*)(void**, size_t)>(&hipMalloc)));
static_assert(SameCall(kCalls.Free, &hipFree));
static_assert(SameCall(kCalls.Memcpy, &hipMemcpy));
static_assert(SameCall(kCalls.MemsetAsync, &hipMemsetAsync));
static_assert(SameCall(kCalls.StreamSynchronize, &hipStreamSynchronize));

static_assert(+kSuccess == +hipSuccess);
static_assert(+kHostToDevice == +hipMemcpyHostToDevice && +kDeviceToHost == +hipMemcpyDeviceToHost);

// These macros are casts to pointers, which only their spelling lets a constant compare.
#define GEMMLOGIC_QUOTE(text) #text
#define GEMMLOGIC_SPELLING(macro) std::string_view(GEMMLOGIC_QUOTE(macro))
constexpr bool IsKey(std::string_view spelling, LaunchKey key) {
  return spelling.starts_with("((void*)0x0") && spelling[11] == '0' + static_cast<int>(key);
}
static_assert(IsKey(GEMMLOGIC_SPELLING(HIP_LAUNCH_PARAM_BUFFER_POINTER), kBufferPointer));
static_assert(IsKey(GEMMLOGIC_SPELLING(HIP_LAUNCH_PARAM_BUFFER_SIZE), kBufferSize));
static_assert(IsKey(GEMMLOGIC_SPELLING(HIP_LAUNCH_PARAM_END), kEnd));

constexpr PropertiesLayout kLayout = HIP_VERSION_MAJOR >= 6 ? kProperties : kPropertiesOfHip5;
static_assert(GEMMLOGIC_SPELLING(hipGetDeviceProperties) == kLayout.function);
static_assert(sizeof(hipDeviceProp_t) == kLayout.bytes);
static_assert(offsetof(hipDeviceProp_t, name) == 0 && sizeof(hipDeviceProp_t::name) == kNameBytes);
static_assert(offsetof(hipDeviceProp_t, multiProcessorCount) == kLayout.cu_count);
static_assert(offsetof(hipDeviceProp_t, gcnArchName) == kLayout.target_id);
static_assert(sizeof(hipDeviceProp_t::gcnArchName) == kNameBytes);
static_assert(offsetof(hipDeviceProp_t, asicRevision) == kLayout.revision);

// Only HIP's own compiler can read this call's header in HIP 5.
#if HIP_VERSION_MAJOR >= 6
static_assert(SameCall(kCalls.ExtModuleLaunchKernel, &hipExtModuleLaunchKernel));
#endif

#if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 702
static_assert(+kXccCount == +hipDeviceAttributeNumberOfXccs);
static_assert(+kChipId == +hipDeviceAttributePciChipId);
static_assert(SameCall(kCalls.DrvLaunchKernelEx, &hipDrvLaunchKernelEx));
static_assert(sizeof(LaunchConfig) == sizeof(HIP_LAUNCH_CONFIG));
static_assert(offsetof(LaunchConfig, workgroups) == offsetof(HIP_LAUNCH_CONFIG, gridDimX));
static_assert(offsetof(LaunchConfig, workgroup_size) == offsetof(HIP_LAUNCH_CONFIG, blockDimX));
static_assert(offsetof(LaunchConfig, stream) == offsetof(HIP_LAUNCH_CONFIG, hStream));
static_assert(offsetof(LaunchConfig, attributes) == offsetof(HIP_LAUNCH_CONFIG, attrs));
static_assert(offsetof(LaunchConfig, attribute_count) == offsetof(HIP_LAUNCH_CONFIG, numAttrs));
static_assert(sizeof(ClusterAttribute) == sizeof(hipLaunchAttribute));
static_assert(offsetof(ClusterAttribute, workgroups) == offsetof(hipLaunchAttribute, val));
#endif

// HIP 7.2 has no name for this attribute yet.
template <typename Id>
constexpr bool NumbersClustersAlike() {
  if constexpr (requires { Id::hipLaunchAttributeClusterDimension; }) {
    return +Id::hipLaunchAttributeClusterDimension == ClusterAttribute().id;
  }
  return true;
}
#if HIP_VERSION_MAJOR >= 7
static_assert(NumbersClustersAlike<hipLaunchAttributeID>());
#endif

}  // namespace
}  // namespace gemmlogic::hip
