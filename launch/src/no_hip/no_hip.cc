// All of gemmlogic::hip where HIP's headers were not found.
#include "gemmlogic/launch/hip.h"

namespace gemmlogic {

absl::StatusOr<std::unique_ptr<Backend>> OpenHipBackend(const HipOptions& /*options*/) {
  return absl::UnimplementedError(
      "gemmlogic was built without HIP: install its headers (libamdhip64-dev or ROCm) and rebuild");
}

}  // namespace gemmlogic
