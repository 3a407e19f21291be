// The ways in which upstream's revisions differ, as named switches.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace gemmlogic {

// Off is October 2024's behaviour, on is today's. Switches() describes each. Compiled libraries
// store these numbers: append, never reorder.
enum class Switch : uint8_t {
  kTargetDefaults,
  kFnuzTypes,
  kChipIds,
  kDerivedAccumulation,
  kMi300aXcc,
  kCuFallback,
  kAutomaticXcc,
  kBatchedGrid,
  kKdTreeRetry,
  kCappedOffsets,
  kBatchedSynchronizer,
  kLaunchLimits,
  kTiledWorkspace,
  kAdaptiveStreamK,
  kFlatGrid,
  kRevisedArguments,
  kCustomCalls,
  kAuxType,
  kMoreActivations,
};

struct SwitchInfo {
  Switch id;
  absl::string_view name;
  // True if the switch acts while logic is read, so that a compiled library cannot change it.
  bool compiled_in;
  absl::string_view when_on;
};

absl::Span<const SwitchInfo> Switches();

class Behavior {
 public:
  // The 2026 profile.
  Behavior();
  // "2024" or "2026".
  static absl::StatusOr<Behavior> Profile(absl::string_view name);
  static Behavior FromBits(uint64_t bits) { return Behavior(bits); }

  bool has(Switch id) const { return (bits_ & Bit(id)) != 0; }
  Behavior With(Switch id, bool on) const {
    return Behavior(on ? bits_ | Bit(id) : bits_ & ~Bit(id));
  }
  // Applies "NAME=on" or "NAME=off".
  absl::StatusOr<Behavior> With(absl::string_view setting) const;

  // The nearest profile and what departs from it: "2026", "2026 mi300a-xcc=off".
  std::string Name() const;
  uint64_t bits() const { return bits_; }
  bool operator==(const Behavior&) const = default;

 private:
  explicit Behavior(uint64_t bits) : bits_(bits) {}
  static constexpr uint64_t Bit(Switch id) { return uint64_t{1} << static_cast<int>(id); }

  uint64_t bits_;
};

}  // namespace gemmlogic
