// Finds the code of a plan's kernels. None of this needs the runtime.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "code_object/code_object.h"
#include "gemmlogic/launch/hip.h"

namespace gemmlogic {

// Looks in the code objects that may hold a kernel, and else assembles its source. It keeps each
// file in which it found a kernel, and of the others only their kernels' names.
class KernelFinder {
 public:
  struct Found {
    std::string path;
    const TargetCode* code;  // It lives as long as the finder.
  };

  // `gpu_id` is what the runtime calls `target`, with its features: "gfx942:sramecc+:xnack-".
  KernelFinder(HipOptions options, const Target& target, std::string gpu_id)
      : options_(std::move(options)), target_(target), gpu_id_(std::move(gpu_id)) {}

  // Returns whole code that runs on the GPU, and defines the kernel so that the launch fits it. The
  // error is NotFound if every file was read and none defines it.
  absl::StatusOr<Found> Find(const KernelLaunch& kernel);

 private:
  absl::StatusOr<Found> Search(const KernelLaunch& kernel);
  absl::StatusOr<Found> LookIn(const std::string& path, absl::string_view kernel);
  absl::StatusOr<Found> FromSource(absl::string_view kernel);

  const HipOptions options_;
  const Target& target_;
  const std::string gpu_id_;
  std::string assembler_;  // It is empty until it is first needed.
  std::map<std::string, CodeObject> kept_;
  std::map<std::string, std::set<std::string>> names_;
};

}  // namespace gemmlogic
