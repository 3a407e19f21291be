// A GPU as selection sees it. It is always an argument: nothing here probes hardware.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic {

struct Device {
  const Target* target = nullptr;
  int cu_count = 0;
  int xcd_count = 1;
  uint16_t chip_id = 0;

  bool operator==(const Device&) const = default;
};

// A product, or one of its partition modes ("mi300x-cpx").
struct NamedDevice {
  absl::string_view name;
  absl::string_view description;
  Device device;
};

absl::Span<const NamedDevice> NamedDevices();

// The target's standard part, or with `cu_count` the part or partition that has so many CUs.
Device MakeDevice(const Target& target, int cu_count = 0);

// A product name in any case, or a target with optional features and settings:
// "mi300a", "gfx942:xnack+", "gfx950,cu=128,chip=75a8,xcd=4".
absl::StatusOr<Device> ParseDevice(absl::string_view text);

// A name that ParseDevice reads back as the same device.
std::string DeviceName(const Device& device);

bool IsMi300a(const Device& device);

}  // namespace gemmlogic
