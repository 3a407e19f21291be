// The GPU entry point, for clang (AMD) and nvcc (NVIDIA). It needs no device library.
#include "device/gemm.h"

using namespace gemmlogic::kernels;

struct PackedArguments {
  uint32_t words[kArgumentBytes / 4];
};

extern "C" {

#if defined(__AMDGCN__)

// The backend fills it in when it loads the module.
__attribute__((constant)) Signature gemmlogic_signature;

__attribute__((global, amdgpu_flat_work_group_size(1, kMaxThreads))) void gemmlogic_kernel(
    PackedArguments) {
  __attribute__((shared)) Lds lds;
  const uint32_t x = __builtin_amdgcn_workgroup_size_x();
  const uint32_t y = __builtin_amdgcn_workgroup_size_y();
  const uint32_t z = __builtin_amdgcn_workgroup_size_z();
  Workgroup workgroup = {
      {__builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y(),
       __builtin_amdgcn_workgroup_id_z()},
      {__builtin_amdgcn_grid_size_x() / x, __builtin_amdgcn_grid_size_y() / y,
       __builtin_amdgcn_grid_size_z() / z},
      x * y * z,
      (__builtin_amdgcn_workitem_id_z() * y + __builtin_amdgcn_workitem_id_y()) * x +
          __builtin_amdgcn_workitem_id_x()};
  const auto* words = (const uint32_t*)__builtin_amdgcn_kernarg_segment_ptr();
  RunWorkgroup(Arguments(gemmlogic_signature, words), workgroup, lds);
}

#else

__constant__ Signature gemmlogic_signature;

__global__ __launch_bounds__(kMaxThreads) void gemmlogic_kernel(
    const __grid_constant__ PackedArguments packed) {
  __shared__ Lds lds;
  Workgroup workgroup = {{blockIdx.x, blockIdx.y, blockIdx.z},
                         {gridDim.x, gridDim.y, gridDim.z},
                         blockDim.x * blockDim.y * blockDim.z,
                         (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x};
  RunWorkgroup(Arguments(gemmlogic_signature, packed.words), workgroup, lds);
}

#endif
}
