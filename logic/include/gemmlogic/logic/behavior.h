// The ways in which upstream's revisions differ, as named switches.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace gemmlogic {

// One way in which hipBLASLt's revisions differ; Switches() describes each. Compiled libraries
// store these numbers, so a new switch is appended.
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
  kRaisedKMultiple,
  kLargerSynchronizer,
  kLargestSynchronizer,
  kWorkItemLimit,
  kLeanSingleKernel,
  kStreamKLogic,
  kGuardedStreamK,
  kShortSchedule,
  kXccGroup,
  kWideOverrides,
  kReluGradient,
  kCostedStreamK,
  kEagerReduction,
  kBatchedKdTree,
  kNoSigmoid,
  kLastOverrideFirst,
  kSingleOverride,
  kEarlierLatencyModel,
  kEarliestLatencyModel,
  kSingleKernelStrides,
  kWideStores,
  kBoundedGrid,
  kCappedSplit,
};

// What a switch is called and what it does.
struct SwitchInfo {
  Switch id;
  absl::string_view name;
  // True if the switch acts while logic is read, so that a compiled library cannot change it.
  bool compiled_in;
  absl::string_view when_on;
  // The earlier switch that this one was split from, if any. Setting that one sets this one too.
  std::optional<Switch> part_of;
};

// Returns every switch, indexed by its number.
absl::Span<const SwitchInfo> Switches();

// A setting of every switch. It is a small value, to be copied freely.
class Behavior {
 public:
  // Makes the behaviour of the default profile, 2026.
  Behavior();

  // Returns the behaviour of the profile with this name. The error for any other name lists them.
  static absl::StatusOr<Behavior> Profile(absl::string_view name);

  // Returns the behaviour whose bits() are `bits`.
  static Behavior FromBits(uint64_t bits);

  // Returns whether the switch is on.
  bool has(Switch id) const { return (bits_ & Bit(id)) != 0; }

  // Returns a copy with one switch changed, and with it those that are a part of it.
  Behavior With(Switch id, bool on) const;

  // Returns a copy with "NAME=on" or "NAME=off" applied. The error for any other text lists the
  // names.
  absl::StatusOr<Behavior> With(absl::string_view setting) const;

  // Returns the name of the nearest profile and what departs from it: "2026 mi300a-xcc=off".
  std::string Name() const;

  // Returns the form in which compiled libraries store the behaviour. A switch's bit is set if it
  // is on, but a part's bit is set if it differs from its whole. So bits that were stored before a
  // switch was split keep their meaning.
  uint64_t bits() const;

  bool operator==(const Behavior&) const = default;

 private:
  explicit Behavior(uint64_t bits) : bits_(bits) {}
  static constexpr uint64_t Bit(Switch id) { return uint64_t{1} << static_cast<int>(id); }

  uint64_t bits_;  // A bit for each switch that is on.
};

// A named preset of the switches that stands for one revision of hipBLASLt. Presets are frozen: a
// switch that is added later changes what none of them does.
struct ProfileInfo {
  absl::string_view name;
  // The ROCm versions or the revision that it stands for.
  absl::string_view stands_for;
  // What it has been compared with.
  absl::string_view evidence;
  Behavior behavior;
};

// Returns every profile, the oldest first.
absl::Span<const ProfileInfo> Profiles();

}  // namespace gemmlogic
