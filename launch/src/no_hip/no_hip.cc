// All of gemmlogic::hip where the libraries that read code objects were not found.
#include "gemmlogic/launch/hip.h"

namespace gemmlogic {

absl::StatusOr<std::unique_ptr<Backend>> OpenHipBackend(const HipOptions& /*options*/) {
  return absl::UnimplementedError(
      "gemmlogic was built without its HIP backend: install zlib, zstd and msgpack-cxx and "
      "rebuild");
}

}  // namespace gemmlogic
