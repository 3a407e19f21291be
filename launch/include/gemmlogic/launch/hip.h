// The backend for AMD GPUs. Part of gemmlogic::hip, which opens the HIP runtime only when asked.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/launch/backend.h"

namespace gemmlogic {

// Where the HIP backend finds the runtime and the code of kernels.
struct HipOptions {
  // Folders with hipBLASLt's .co and .hsaco files, directly or in a subfolder for each target.
  std::vector<std::string> code_objects;
  // A folder with custom kernels' .s files, for those that no code object holds.
  std::string kernel_sources;
  // The program that assembles those files, which is looked for on PATH. "clang" stands for the
  // first that knows the GPU, of ROCm's own, clang and each clang-N.
  std::string assembler = "clang";
  // The runtime's shared library. Empty means the libamdhip64 that the process has loaded, else
  // that of the installation which holds `code_objects`, else the newest on the loader's path.
  std::string runtime;
};

// Opens the calling thread's current HIP device. The error is Unavailable without a runtime or a
// device, and Unimplemented if gemmlogic was built without zlib, zstd or msgpack-cxx.
absl::StatusOr<std::unique_ptr<Backend>> OpenHipBackend(const HipOptions& options);

}  // namespace gemmlogic
