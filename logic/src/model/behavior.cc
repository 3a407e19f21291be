#include "gemmlogic/logic/behavior.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/enum_set.h"

namespace gemmlogic {
namespace {

constexpr SwitchInfo kSwitches[] = {
    {Switch::kTargetDefaults, "target-defaults", true,
     "the built-in defaults of 2026: KernArgsVersion 3, the target's WavefrontSize"},
    {Switch::kFnuzTypes, "fnuz-types", true, "fnuz and OCP 8-bit floats are different types"},
    {Switch::kChipIds, "chip-ids", true, "DeviceNames select hardware rows on gfx950"},
    {Switch::kDerivedAccumulation, "derived-accumulation", true,
     "SingleBuffer needs no buffer when D has the compute type"},
    {Switch::kMi300aXcc, "mi300a-xcc", false, "on MI300A the XCC check is made with XCC = 1"},
    {Switch::kCuFallback, "cu-fallback", false,
     "generic gfx942 logic on another CU count is checked singly, and launched, with XCC = 1"},
    {Switch::kAutomaticXcc, "automatic-xcc", false,
     "the host chooses a WorkGroupMappingXCC of -1, which passes the XCC check, and a "
     "WorkGroupMapping of 0"},
    {Switch::kBatchedGrid, "batched-grid", false,
     "a grid is searched by batch before the batch is folded, and the nearest K wins"},
    {Switch::kKdTreeRetry, "kd-tree-retry", false,
     "the KD-tree serves batches of one only, and hands an empty answer to binary search"},
    {Switch::kCappedOffsets, "capped-offsets", false,
     "buffer offset checks count no more columns than the matrix has"},
    {Switch::kBatchedSynchronizer, "batched-synchronizer", false,
     "the synchronizer check counts batches"},
    {Switch::kLaunchLimits, "launch-limits", false, "selection checks the number of workgroups"},
    {Switch::kTiledWorkspace, "tiled-workspace", false,
     "workspace counts whole tiles, and selection checks all of it"},
    {Switch::kAdaptiveStreamK, "adaptive-stream-k", false,
     "Stream-K chooses its grid and reduction by the problem"},
    {Switch::kFlatGrid, "flat-grid", false, "the grid is flattened on gfx12 too"},
    {Switch::kRevisedArguments, "revised-arguments", false,
     "the packing of kernel arguments of 2026, with batch offsets and all bits of a wgm"},
    {Switch::kCustomCalls, "custom-calls", false,
     "handwritten kernels are launched by their CustomKernel block"},
    {Switch::kAuxType, "aux-type", true, "the type of E must be the kernel's"},
    {Switch::kMoreActivations, "more-activations", false, "kernels have swish and clamp"},
    {Switch::kRaisedKMultiple, "raised-k-multiple", true,
     "DirectToVgprA with TT, and DirectToVgprB with NN, take only multiples of DepthU for K",
     Switch::kTargetDefaults},
    {Switch::kLargerSynchronizer, "larger-synchronizer", false,
     "the synchronizer check allows 409,600 words, not 40,960", Switch::kBatchedSynchronizer},
    {Switch::kLargestSynchronizer, "largest-synchronizer", false,
     "the synchronizer check allows 16 times as many again", Switch::kBatchedSynchronizer},
    {Switch::kWorkItemLimit, "work-item-limit", false, "selection checks the number of work-items",
     Switch::kLaunchLimits},
    {Switch::kLeanSingleKernel, "lean-single-kernel", false,
     "MultipleBufferSingleKernel keeps no counters in the workspace", Switch::kTiledWorkspace},
    {Switch::kStreamKLogic, "stream-k-logic", false,
     "variables can turn ExperimentalStreamK logic on, and set the tiles that are shared",
     Switch::kAdaptiveStreamK},
    {Switch::kGuardedStreamK, "guarded-stream-k", false,
     "a Stream-K grid minds cache lines, the fix-up's limits, K = 0 and tiles of one iteration",
     Switch::kAdaptiveStreamK},
    {Switch::kShortSchedule, "short-schedule", false,
     "a generated Stream-K kernel takes no total of iterations, and packed strides for its parts",
     Switch::kAdaptiveStreamK},
    {Switch::kXccGroup, "xcc-group", false,
     "a WorkGroupMappingXCCGroup of -1 is passed as the CU count with an XCC of 1 too",
     Switch::kRevisedArguments},
    {Switch::kWideOverrides, "wide-overrides", false, "a caller's splitk is not cut to 8 bits",
     Switch::kRevisedArguments},
    {Switch::kReluGradient, "relu-gradient", false,
     "kernels have the gradient of relu, which moves swish and clamp to 11 and 13",
     Switch::kMoreActivations},
    {Switch::kCostedStreamK, "costed-stream-k", false,
     "a Stream-K grid comes from a cost model by default, and has a workgroup a tile if K = 0"},
    {Switch::kEagerReduction, "eager-reduction", false,
     "Stream-K reduces up to 64 tiles in parallel, even where each has one part"},
    {Switch::kBatchedKdTree, "batched-kd-tree", false,
     "the KD-tree is asked before the batch is folded"},
    {Switch::kNoSigmoid, "no-sigmoid", false, "a problem with sigmoid gets no solution"},
    {Switch::kLastOverrideFirst, "last-override-first", false,
     "of an override file's rows for one problem, the last is tried first"},
    {Switch::kSingleOverride, "single-override", false,
     "of an override file's rows for one problem, only one is tried"},
    {Switch::kEarlierLatencyModel, "earlier-latency-model", false,
     "Prediction tables are ranked by the Origami of ROCm 7.2"},
    {Switch::kEarliestLatencyModel, "earliest-latency-model", false,
     "that model goes back further, to the Origami of ROCm 7.1"},
    {Switch::kSingleKernelStrides, "single-kernel-strides", false,
     "of the kernels that split K, only MultipleBufferSingleKernel takes the strides of the real D "
     "and C",
     Switch::kRevisedArguments},
    {Switch::kWideStores, "wide-stores", false,
     "a kernel can store up to 0xfffff000 bytes past the start of its tile, not 2^31",
     Switch::kRevisedArguments},
    {Switch::kBoundedGrid, "bounded-grid", false,
     "TENSILE_STREAMK_MAX_CUS also bounds the grids that are chosen by the problem",
     Switch::kAdaptiveStreamK},
    {Switch::kCappedSplit, "capped-split", false,
     "an automatic split has no more parts than the synchronizer has room for, whatever the "
     "kernel"},
};

using enum Switch;
using SwitchSet = EnumSet<Switch>;

// Each profile names the switches that it has on, so one that is added later is off in all of them.
// A switch that is split has its parts named wherever it is.
constexpr SwitchSet kOnIn2024 = {};
constexpr SwitchSet kOnSince64 = {kBatchedGrid,        kLaunchLimits,     kRaisedKMultiple,
                                  kLargerSynchronizer, kLeanSingleKernel, kStreamKLogic};
constexpr SwitchSet kOnIn64 =
    kOnSince64 | SwitchSet{kCostedStreamK, kBatchedKdTree, kNoSigmoid, kLastOverrideFirst};
constexpr SwitchSet kOnSince71 = kOnSince64 | SwitchSet{kFnuzTypes,           kDerivedAccumulation,
                                                        kCuFallback,          kKdTreeRetry,
                                                        kBatchedSynchronizer, kTiledWorkspace,
                                                        kAdaptiveStreamK,     kAuxType,
                                                        kMoreActivations,     kXccGroup,
                                                        kWideOverrides,       kSingleKernelStrides};
constexpr SwitchSet kOnIn7 =
    kOnSince71 | SwitchSet{kNoSigmoid, kSingleOverride, kEarlierLatencyModel};
constexpr SwitchSet kOnIn71 =
    kOnIn7 | SwitchSet{kEagerReduction, kEarliestLatencyModel, kCappedSplit};
constexpr SwitchSet kOnIn72 = kOnIn7 | SwitchSet{kCappedOffsets, kAutomaticXcc, kBoundedGrid};
constexpr SwitchSet kOnIn2026 =
    kOnSince71 | SwitchSet{kTargetDefaults, kChipIds,          kMi300aXcc,    kCappedOffsets,
                           kFlatGrid,       kRevisedArguments, kCustomCalls,  kLargestSynchronizer,
                           kGuardedStreamK, kShortSchedule,    kReluGradient, kWideStores,
                           kWorkItemLimit,  kAutomaticXcc,     kBoundedGrid};

// Turns the set of switches that are on into the stored form, and that form back into the set.
constexpr uint64_t FlipParts(uint64_t bits) {
  for (const SwitchInfo& info : kSwitches) {
    if (info.part_of && (bits & SwitchSet{*info.part_of}.bits()) != 0) {
      bits ^= SwitchSet{info.id}.bits();
    }
  }
  return bits;
}

// Returns the settings that turn `from` into `to`, each after a space.
std::vector<std::string> SettingsBetween(Behavior from, Behavior to) {
  std::vector<std::string> settings;
  for (const SwitchInfo& info : kSwitches) {
    if (from.has(info.id) == to.has(info.id)) continue;
    from = from.With(info.id, to.has(info.id));
    settings.push_back(absl::StrCat(" ", info.name, to.has(info.id) ? "=on" : "=off"));
  }
  return settings;
}

template <typename Rows>
std::string NamesOf(const Rows& rows) {
  return absl::StrJoin(rows, ", ",
                       [](std::string* out, const auto& row) { absl::StrAppend(out, row.name); });
}

}  // namespace

absl::Span<const SwitchInfo> Switches() { return kSwitches; }

absl::Span<const ProfileInfo> Profiles() {
  const auto with = [](SwitchSet on) { return Behavior::FromBits(FlipParts(on.bits())); };
  static const ProfileInfo profiles[] = {
      {"2024", "no ROCm release: the develop branch of October 2024",
       "answers recorded from its host library", with(kOnIn2024)},
      {"6.4", "ROCm 6.4.x", "answers recorded from the host library of 6.4.2", with(kOnIn64)},
      {"7.1", "ROCm 7.1.x", "answers of the real libhipblaslt 7.1.1", with(kOnIn71)},
      {"7.2", "ROCm 7.2.x", "answers of the real libhipblaslt 7.2.4", with(kOnIn72)},
      {"2026", "no ROCm release: the develop branch of 2026", "its source, read and not run",
       with(kOnIn2026)},
  };
  return profiles;
}

Behavior::Behavior() : bits_(kOnIn2026.bits()) {}

Behavior Behavior::FromBits(uint64_t bits) { return Behavior(FlipParts(bits)); }

uint64_t Behavior::bits() const { return FlipParts(bits_); }

Behavior Behavior::With(Switch id, bool on) const {
  uint64_t changed = Bit(id);
  for (const SwitchInfo& info : kSwitches) {
    if (info.part_of == id) changed |= Bit(info.id);
  }
  return Behavior(on ? bits_ | changed : bits_ & ~changed);
}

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
  for (const ProfileInfo& profile : profiles) {
    if (profile.behavior == *this) return std::string(profile.name);
  }
  const ProfileInfo& nearest =
      *std::ranges::min_element(profiles, {}, [this](const ProfileInfo& profile) {
        return SettingsBetween(profile.behavior, *this).size();
      });
  return absl::StrCat(nearest.name, absl::StrJoin(SettingsBetween(nearest.behavior, *this), ""));
}

}  // namespace gemmlogic
