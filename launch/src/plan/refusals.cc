#include "plan/refusals.h"

#include <algorithm>
#include <cmath>

#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/predicates.h"
#include "plan/refuse.h"

namespace gemmlogic {
namespace {

using enum absl::StatusCode;

// Whether the schedule came with Switch::kAdaptiveStreamK.
bool IsLaterSchedule(Schedule schedule) {
  switch (schedule) {
    case Schedule::kTilePerWorkgroup:
    case Schedule::kStreamKBasic:
    case Schedule::kStreamKTwoTile:
    case Schedule::kStreamKStatic:
      return false;
    case Schedule::kStreamKDynamic:
    case Schedule::kStreamKHybrid:
    case Schedule::kPersistentWholeTiles:
      break;
  }
  return true;
}

absl::Status CannotPlan(absl::string_view mode) {
  return Refuse(kUnimplemented, "gemmlogic cannot plan a launch with ", mode);
}

absl::Status WouldGoWrong(absl::string_view why) { return Refuse(kFailedPrecondition, why); }

// Refuses the modes that gemmlogic does not know.
absl::Status CheckMode(const Call& call) {
  const ProblemType& type = call.type;
  const KernelSpec& spec = call.spec;
  if (type.grouped) return CannotPlan("GroupedGemm");
  if (type.sparse != 0) return CannotPlan("Sparse");
  if (type.gate_residual) return CannotPlan("UseGateResidual");
  if (type.fused_all_to_all) return CannotPlan("FusedGemmA2A");
  if (spec.args_version > 3) return CannotPlan("KernArgsVersion above 3");
  if (spec.persistent_args_version > 1) return CannotPlan("PersistentLoopArgsVersion above 1");
  if (spec.persistent() && call.clustered()) return CannotPlan("ClusterDim in a persistent kernel");
  if (IsLaterSchedule(spec.schedule) && !call.has(Switch::kAdaptiveStreamK)) {
    return CannotPlan(
        "StreamK 4, StreamK 5 or StreamKForceDPOnly with the earlier Stream-K behaviour");
  }
  if (type.activation != ActivationSet::kNone && !spec.activation_fused &&
      (call.problem.activation != Activation::kNone || (call.splits_k() && !call.revised()))) {
    return CannotPlan("ActivationFused: false");
  }
  if (call.custom != nullptr && !call.solution.custom_unsupported().empty()) {
    return CannotPlan(call.solution.custom_unsupported());
  }
  return absl::OkStatus();
}

bool IsPacked(const Call& call, const Layout& layout) {
  return (call.query.n == 1 || layout.leading == call.query.m) &&
         (call.query.batch == 1 || layout.batch_stride == call.packed().batch_stride);
}

// Refuses a split of K that would give a wrong product.
absl::Status CheckSplit(const Call& call) {
  switch (call.accumulation) {
    case Accumulation::kNone:
      if (call.problem.activation != Activation::kNone) {
        return WouldGoWrong(
            "a split without an accumulation buffer would apply the activation to each part");
      }
      if (!call.has_packed_strides() || IsPacked(call, call.query.d)) return absl::OkStatus();
      return WouldGoWrong(
          "a split without an accumulation buffer is given packed strides, and D is not packed");
    case Accumulation::kSingleBuffer:
      if (call.d_is_workspace()) return absl::OkStatus();
      return WouldGoWrong(
          "SingleBuffer would accumulate in D and then overwrite it from the workspace");
    case Accumulation::kPartialsBuffer:
      return WouldGoWrong("PartialsBuffer belongs to Stream-K and cannot take GlobalSplitU");
    case Accumulation::kMultipleBuffer:
    case Accumulation::kMultipleBufferSingleKernel:
      break;
  }
  return absl::OkStatus();
}

absl::Status CheckPersistent(const Call& call) {
  const KernelSpec& spec = call.spec;
  if (call.query.splitk > 1 || spec.global_split_u > 1) {
    return WouldGoWrong("a Stream-K or persistent kernel cannot take GlobalSplitU above 1");
  }
  if (call.split.parallel_reduction && call.split.persistent_grid / call.split.tiles < 2 &&
      !call.has(Switch::kEagerReduction)) {
    return WouldGoWrong(
        "upstream offers this Stream-K kernel and then fails to launch it: its parallel "
        "reduction is left with one part for each tile");
  }
  if (IsRetired(spec.schedule, call.query.behavior))
    return WouldGoWrong("StreamK 1 and 2 are retired");
  if (call.split.iterations == 0)
    return WouldGoWrong("with K = 0 this Stream-K kernel would leave D unwritten");
  return absl::OkStatus();
}

// Refuses a call whose work the solution cannot divide as it is asked to.
absl::Status CheckDivision(const Call& call) {
  if (call.query.splitk > 0 && !call.spec.supports_user_split) {
    return WouldGoWrong("the solution takes no splitk (SupportUserGSU is false)");
  }
  if (call.query.wgm != 0 && !call.spec.supports_custom_mapping) {
    return WouldGoWrong("the solution takes no wgm (SupportCustomWGM is false)");
  }
  if (call.spec.persistent() || call.stream_k) return CheckPersistent(call);
  return call.splits_k() ? CheckSplit(call) : absl::OkStatus();
}

// Whether the kernel was admitted as if its XCC were 1, and has no argument to make it so.
bool HasFixedUnsafeXcc(const Call& call) {
  const KernelSpec& spec = call.spec;
  return call.waives_xcc && spec.xcc > 1 && spec.args_version >= 2 &&
         (spec.space_filling || !spec.supports_custom_mapping) &&
         CheckDevice(spec, call.query.device, call.query.behavior.With(Switch::kMi300aXcc, false));
}

// Selection allows a tile of D to span 4 GiB, which is more than a kernel can store to.
absl::Status CheckStores(const Call& call) {
  if (!call.spec.buffer_store || call.c_is_workspace()) return absl::OkStatus();
  const bool wide = call.has(Switch::kWideStores) && !call.spec.narrow_stores;
  const uint64_t limit = wide ? kWideStoreBytes : kNarrowStoreBytes;
  const uint64_t tile_n =
      call.custom != nullptr ? call.custom->macro_tile[1] : call.spec.macro_tile_n;
  const uint64_t columns = std::min(tile_n, call.query.n);
  const uint64_t span = Product(call.query.d.leading, columns, Bytes(call.type.d));
  if (span < limit) return absl::OkStatus();
  return Refuse(kOutOfRange, "a tile of D spans ldd ", call.query.d.leading, " x ", columns,
                " columns x ", Bytes(call.type.d), " bytes = ", span,
                " bytes, and the kernel drops its stores from ", limit,
                " on, which leaves output unwritten");
}

bool IsInt32(double value) { return std::abs(value) <= INT32_MAX && std::trunc(value) == value; }

}  // namespace

absl::Status CheckCall(const Call& call) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckMode(call));
  GEMMLOGIC_RETURN_IF_ERROR(CheckDivision(call));
  if (HasFixedUnsafeXcc(call)) {
    return Refuse(kFailedPrecondition, "WorkGroupMappingXCC ", call.spec.xcc, " does not suit ",
                  CountedCus(call.query.device.cu_count).c_str(),
                  ", and the kernel has no argument to change it");
  }
  if (const Device& device = call.query.device; call.spec.lds_bytes > device.lds_bytes()) {
    return Refuse(kOutOfRange, "the kernel needs ", call.spec.lds_bytes, " bytes of LDS, and ",
                  device.target->name, " has ", device.lds_bytes());
  }
  GEMMLOGIC_RETURN_IF_ERROR(CheckStores(call));
  const Operands& operands = call.operands;
  if ((call.type.compute == DataType::kI32 &&
       !(IsInt32(operands.alpha) && IsInt32(operands.beta))) ||
      (call.type.activation_compute == DataType::kI32 &&
       !(IsInt32(operands.activation[0]) && IsInt32(operands.activation[1])))) {
    return Refuse(
        kInvalidArgument,
        "with an integer compute type, alpha, beta and the activation's values must be integers");
  }
  return absl::OkStatus();
}

absl::Status CheckGrid(const KernelLaunch& kernel, const Target& target) {
  constexpr uint32_t kShortAxis = 65536;
  if (!target.has(Target::kShortGridAxes)) return absl::OkStatus();
  const auto [x, y, z] = kernel.workgroups;
  if (std::max(y, z) <= kShortAxis) return absl::OkStatus();
  return Refuse(kOutOfRange, "the grid is ", x, " x ", y, " x ", z, " workgroups, and ",
                target.name, " drops those beyond ", kShortAxis, " along ",
                y > kShortAxis ? "y" : "z", ", which leaves output unwritten");
}

}  // namespace gemmlogic
