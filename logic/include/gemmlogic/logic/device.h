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
  int lds_override = 0;  // Its bytes of LDS, or 0 if it has its target's.

  // Returns the memory that a workgroup shares, or 0 if that is not known.
  int lds_bytes() const { return lds_override != 0 ? lds_override : target->lds_bytes; }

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

// Makes a new target known to the whole process: "gfx1260,like=gfx1250,cu=320,lds=393216". It has
// the facts of the target that it is `like`, but for the settings cu, xcd, lds and wave. Describing
// a known target changes nothing, and is an error if the description contradicts it.
absl::StatusOr<const Target*> DescribeTarget(absl::string_view description);

// Reads a product's name in any case, or a target with optional features and settings: "mi300a",
// "gfx942:xnack+", "gfx950,cu=128,chip=75a8,xcd=4", "generic,cu=132,lds=232448". With the setting
// `like`, the target is first described as being like that one. The error for any other text lists
// the names.
absl::StatusOr<Device> ParseDevice(absl::string_view text);

// Returns a name that ParseDevice() reads back as the same device.
std::string DeviceName(const Device& device);

// Returns whether upstream takes the device for an MI300A, which it tells by the CU count alone.
bool IsMi300a(const Device& device);

}  // namespace gemmlogic
