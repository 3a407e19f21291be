// A GPU as selection sees it. It is always an argument: nothing here probes hardware.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic {

// One GPU, or one partition of it.
struct Device {
  const Target* target = nullptr;
  int cu_count = 0;      // The CUs as HIP's multiProcessorCount has them.
  int xcd_count = 1;     // The dies among which the CUs are divided.
  uint16_t chip_id = 0;  // The PCI id, or 0 if it is not known.

  bool operator==(const Device&) const = default;
};

// A product, or one of its partition modes ("mi300x-cpx").
struct NamedDevice {
  absl::string_view name;
  absl::string_view description;
  Device device;
};

// Returns every product and partition that has a name.
absl::Span<const NamedDevice> NamedDevices();

// Returns the target's standard part or, given a `cu_count`, the part or partition that has so many
// CUs. If no named device has, its dies are worked out from the standard part's.
Device MakeDevice(const Target& target, int cu_count = 0);

// Reads a product's name in any case, or a target with optional features and settings: "mi300a",
// "gfx942:xnack+", "gfx950,cu=128,chip=75a8,xcd=4". The error for any other text lists the names.
absl::StatusOr<Device> ParseDevice(absl::string_view text);

// Returns a name that ParseDevice() reads back as the same device.
std::string DeviceName(const Device& device);

// Returns whether upstream takes the device for an MI300A, which it tells by the CU count alone.
bool IsMi300a(const Device& device);

}  // namespace gemmlogic
