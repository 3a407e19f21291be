// A launch in clusters of workgroups. The build uses this file if HIP's headers can compile it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>

namespace gemmlogic {

inline hipError_t LaunchClusters(decltype(&hipDrvLaunchKernelEx) launch, hipFunction_t function,
                                 const uint32_t* workgroups, const uint32_t* workgroup_size,
                                 const uint32_t* cluster, hipStream_t stream, void** extra) {
  hipLaunchAttribute attribute = {};
  attribute.id = hipLaunchAttributeClusterDimension;
  attribute.val.clusterDim.x = cluster[0];
  attribute.val.clusterDim.y = cluster[1];
  attribute.val.clusterDim.z = cluster[2];
  const HIP_LAUNCH_CONFIG config = {.gridDimX = workgroups[0],
                                    .gridDimY = workgroups[1],
                                    .gridDimZ = workgroups[2],
                                    .blockDimX = workgroup_size[0],
                                    .blockDimY = workgroup_size[1],
                                    .blockDimZ = workgroup_size[2],
                                    .hStream = stream,
                                    .attrs = &attribute,
                                    .numAttrs = 1};
  return launch(&config, function, nullptr, extra);
}

}  // namespace gemmlogic
