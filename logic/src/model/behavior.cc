#include "gemmlogic/logic/behavior.h"

#include <bit>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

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

constexpr uint64_t kAllOn = (uint64_t{1} << std::size(kSwitches)) - 1;

}  // namespace

absl::Span<const SwitchInfo> Switches() { return kSwitches; }

Behavior::Behavior() : bits_(kAllOn) {}

absl::StatusOr<Behavior> Behavior::Profile(absl::string_view name) {
  if (name == "2024") return Behavior(0);
  if (name == "2026") return Behavior(kAllOn);
  return absl::InvalidArgumentError(
      absl::StrCat("unknown profile '", name, "'; the profiles are 2024 and 2026"));
}

absl::StatusOr<Behavior> Behavior::With(absl::string_view setting) const {
  for (const SwitchInfo& info : kSwitches) {
    if (setting == absl::StrCat(info.name, "=on")) return With(info.id, true);
    if (setting == absl::StrCat(info.name, "=off")) return With(info.id, false);
  }
  const auto name = [](std::string* out, const SwitchInfo& info) {
    absl::StrAppend(out, info.name);
  };
  return absl::InvalidArgumentError(
      absl::StrCat("'", setting, "' is not NAME=on or NAME=off with one of these names: ",
                   absl::StrJoin(kSwitches, ", ", name)));
}

std::string Behavior::Name() const {
  const bool mostly_on = 2 * std::popcount(bits_) > std::popcount(kAllOn);
  std::string name = mostly_on ? "2026" : "2024";
  for (const SwitchInfo& info : kSwitches) {
    if (has(info.id) != mostly_on) {
      absl::StrAppend(&name, " ", info.name, mostly_on ? "=off" : "=on");
    }
  }
  return name;
}

}  // namespace gemmlogic
