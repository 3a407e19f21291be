#include "gemmlogic/launch/backend.h"

#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {

absl::StatusOr<DeviceBuffer> DeviceBuffer::Allocate(Backend& backend, uint64_t bytes) {
  DeviceBuffer buffer;
  if (bytes == 0) return buffer;
  GEMMLOGIC_ASSIGN_OR_RETURN(const DeviceAddress address, backend.Allocate(bytes));
  buffer.owner_ = {&backend, Release{address, bytes}};
  return buffer;
}

}  // namespace gemmlogic
