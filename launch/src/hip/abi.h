// The part of HIP's binary interface that the backend uses, so that it builds without HIP's headers
// and runs on any version. HIP keeps these numbers and layouts from 6.0 on, and only adds to them.
// tests/hip/abi_check.cpp holds them to HIP's own headers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gemmlogic::hip {

enum Error : int { kSuccess = 0 };
enum CopyKind : int { kHostToDevice = 1, kDeviceToHost = 2 };
// A runtime that is older than an attribute answers with an error.
enum Attribute : int { kXccCount = 10018, kChipId = 10020 };
// The keys of the list in which a launch passes its packed arguments.
enum LaunchKey : uintptr_t { kBufferPointer = 1, kBufferSize = 2, kEnd = 3 };

// Where hipDeviceProp_t has what the backend reads. The product's name comes first.
struct PropertiesLayout {
  const char* function;  // The call that fills it.
  size_t bytes;
  size_t cu_count;   // multiProcessorCount
  size_t target_id;  // gcnArchName
  size_t revision;   // asicRevision
};
inline constexpr size_t kNameBytes = 256;
inline constexpr PropertiesLayout kProperties = {"hipGetDevicePropertiesR0600", 1472, 388, 1160,
                                                 1468};
inline constexpr PropertiesLayout kPropertiesOfHip5 = {"hipGetDeviceProperties", 792, 336, 396,
                                                       768};

// A hipLaunchAttribute that gives the workgroups of a cluster.
struct ClusterAttribute {
  int id = 4;
  alignas(8) uint32_t workgroups[16] = {};
};

// HIP_LAUNCH_CONFIG.
struct LaunchConfig {
  uint32_t workgroups[3];
  uint32_t workgroup_size[3];
  uint32_t lds_bytes;
  void* stream;
  ClusterAttribute* attributes;
  uint32_t attribute_count;
};

// The calls, each after the name that it has in HIP. A handle of any kind is a void*.
struct Calls {
  const char* (*GetErrorName)(Error);
  Error (*GetLastError)();
  Error (*GetDeviceCount)(int*);
  Error (*GetDevice)(int*);
  Error (*GetDeviceProperties)(void*, int);
  Error (*DeviceGetAttribute)(int*, Attribute, int);
  Error (*ModuleLoadData)(void**, const void*);
  Error (*ModuleUnload)(void*);
  Error (*ModuleGetFunction)(void**, void*, const char*);
  Error (*Malloc)(void**, size_t);
  Error (*Free)(void*);
  Error (*Memcpy)(void*, const void*, size_t, CopyKind);
  Error (*MemsetAsync)(void*, int, size_t, void*);
  Error (*StreamSynchronize)(void*);
  Error (*ExtModuleLaunchKernel)(void*, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t,
                                 size_t, void*, void**, void**, void*, void*, uint32_t);
  // This is null before HIP 7.
  Error (*DrvLaunchKernelEx)(const LaunchConfig*, void*, void**, void**);
};

}  // namespace gemmlogic::hip
