#include "gemmlogic/logic/behavior.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/enum_set.h"

namespace gemmlogic {
namespace {

constexpr SwitchInfo kSwitches[] = {
    {Switch::kTargetDefaults, "target-defaults", true,
     "today's built-in defaults: KernArgsVersion 3, the target's WavefrontSize"},
    {Switch::kFnuzTypes, "fnuz-types", true, "fnuz and OCP 8-bit floats are different types"},
    {Switch::kChipIds, "chip-ids", true, "DeviceNames select hardware rows on gfx950"},
    {Switch::kDerivedAccumulation, "derived-accumulation", true,
     "SingleBuffer needs no buffer when D has the compute type"},
    {Switch::kMi300aXcc, "mi300a-xcc", false, "on MI300A the XCC check is made with XCC = 1"},
    {Switch::kCuFallback, "cu-fallback", false,
     "generic gfx942 logic on another CU count is checked singly, and launched, with XCC = 1"},
    {Switch::kAutomaticXcc, "automatic-xcc", false, "WorkGroupMappingXCC -1 passes the XCC check"},
    {Switch::kBatchedGrid, "batched-grid", false,
     "a grid is searched by batch before the batch is folded, and the nearest K wins"},
    {Switch::kKdTreeRetry, "kd-tree-retry", false,
     "the KD-tree serves batches of one only, and hands an empty answer to binary search"},
    {Switch::kCappedOffsets, "capped-offsets", false,
     "buffer offset checks count no more columns than the matrix has"},
    {Switch::kBatchedSynchronizer, "batched-synchronizer", false,
     "the synchronizer check counts batches, against a larger buffer"},
    {Switch::kLaunchLimits, "launch-limits", false,
     "selection checks the number of workgroups and work-items"},
    {Switch::kTiledWorkspace, "tiled-workspace", false,
     "workspace counts whole tiles, and selection checks all of it"},
    {Switch::kAdaptiveStreamK, "adaptive-stream-k", false,
     "Stream-K chooses its grid and reduction by the problem"},
    {Switch::kFlatGrid, "flat-grid", false, "the grid is flattened on gfx12 too"},
    {Switch::kRevisedArguments, "revised-arguments", false,
     "today's packing of kernel arguments, batch offsets included"},
    {Switch::kCustomCalls, "custom-calls", false,
     "handwritten kernels are launched by their CustomKernel block"},
    {Switch::kAuxType, "aux-type", true, "the type of E must be the kernel's"},
    {Switch::kMoreActivations, "more-activations", false,
     "kernels have swish, clamp and the gradient of relu"},
};

using enum Switch;
using SwitchSet = EnumSet<Switch>;

// Each profile names the switches that it has on, so one that is added later is off in all of them.
constexpr SwitchSet kOnIn2024 = {};
constexpr SwitchSet kOnIn2026 = {
    kTargetDefaults,      kFnuzTypes,    kChipIds,        kDerivedAccumulation, kMi300aXcc,
    kCuFallback,          kAutomaticXcc, kBatchedGrid,    kKdTreeRetry,         kCappedOffsets,
    kBatchedSynchronizer, kLaunchLimits, kTiledWorkspace, kAdaptiveStreamK,     kFlatGrid,
    kRevisedArguments,    kCustomCalls,  kAuxType,        kMoreActivations};

template <typename Rows>
std::string NamesOf(const Rows& rows) {
  return absl::StrJoin(rows, ", ",
                       [](std::string* out, const auto& row) { absl::StrAppend(out, row.name); });
}

}  // namespace

absl::Span<const SwitchInfo> Switches() { return kSwitches; }

absl::Span<const ProfileInfo> Profiles() {
  const auto with = [](SwitchSet on) { return Behavior::FromBits(on.bits()); };
  static const ProfileInfo profiles[] = {
      {"2024", "hipBLASLt's develop branch of October 2024",
       "selections and launches recorded from its host library", with(kOnIn2024)},
      {"2026", "hipBLASLt's develop branch of 2026", "its source, read and not run",
       with(kOnIn2026)},
  };
  return profiles;
}

Behavior::Behavior() : Behavior(FromBits(kOnIn2026.bits())) {}

absl::StatusOr<Behavior> Behavior::Profile(absl::string_view name) {
  for (const ProfileInfo& profile : Profiles()) {
    if (profile.name == name) return profile.behavior;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown profile '", name, "'; the profiles are ", NamesOf(Profiles())));
}

absl::StatusOr<Behavior> Behavior::With(absl::string_view setting) const {
  for (const SwitchInfo& info : kSwitches) {
    if (setting == absl::StrCat(info.name, "=on")) return With(info.id, true);
    if (setting == absl::StrCat(info.name, "=off")) return With(info.id, false);
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "'", setting, "' is not NAME=on or NAME=off with one of these names: ", NamesOf(kSwitches)));
}

std::string Behavior::Name() const {
  const absl::Span<const ProfileInfo> profiles = Profiles();
  const ProfileInfo& nearest =
      *std::ranges::min_element(profiles, {}, [this](const ProfileInfo& profile) {
        return std::popcount(profile.behavior.bits() ^ bits());
      });
  std::string name(nearest.name);
  for (const SwitchInfo& info : kSwitches) {
    if (has(info.id) != nearest.behavior.has(info.id)) {
      absl::StrAppend(&name, " ", info.name, has(info.id) ? "=on" : "=off");
    }
  }
  return name;
}

}  // namespace gemmlogic
