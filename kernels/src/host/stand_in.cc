#include "host/stand_in.h"

#include "absl/strings/str_cat.h"
#include "device/block_product.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/split.h"
#include "host/signature_draft.h"

namespace gemmlogic::kernels {
namespace {

absl::StatusOr<Element> ElementOf(DataType type) {
  if (type == DataType::kF32) return Element::kF32;
  if (type == DataType::kF16) return Element::kF16;
  if (type == DataType::kBf16) return Element::kBf16;
  return NoStandIn(absl::StrCat("a kernel of ", Info(type).bench_name));
}

absl::Status CheckComputable(const SignatureDraft& draft) {
  const ProblemType& type = draft.type;
  if (type.compute != DataType::kF32 ||
      (type.activation != ActivationSet::kNone && type.activation_compute != DataType::kF32)) {
    return NoStandIn("one that does not compute in f32");
  }
  if (type.gradient || type.use_e || type.amax_d || type.swizzle_a || type.swizzle_b ||
      type.mx_block_a != 0 || type.mx_block_b != 0 || !type.strided_batched ||
      type.initial_strides_ab || type.initial_strides_cd) {
    return NoStandIn(absl::StrCat("the problem type ", Summary(type)));
  }
  return draft.spec.stream_k() && draft.spec.stream_k_atomic ? NoStandIn("StreamKAtomic")
                                                             : absl::OkStatus();
}

Kind MainKind(const SignatureDraft& draft) {
  const KernelSpec& spec = draft.spec;
  using enum gemmlogic::Schedule;
  switch (spec.schedule) {
    case kStreamKBasic:
      return Kind::kEqualShares;
    case kStreamKTwoTile:
      return Kind::kSharedTilesFirst;
    case kStreamKDynamic:
    case kPersistentWholeTiles:
      return Kind::kWholeTiles;
    case kTilePerWorkgroup:
    case kStreamKStatic:
    case kStreamKHybrid:
      if (IsStreamK(spec, draft.custom)) return Kind::kWholeTilesFirst;
  }
  switch (spec.accumulation) {
    case Accumulation::kNone:
    case Accumulation::kSingleBuffer:
      return Kind::kAddInPlace;
    case Accumulation::kMultipleBufferSingleKernel:
      return Kind::kLastPartReduces;
    case Accumulation::kMultipleBuffer:
    case Accumulation::kPartialsBuffer:
      break;
  }
  return Kind::kPartsToWorkspace;
}

MappingFormat MappingOf(const SignatureDraft& draft) {
  const KernelSpec& spec = draft.spec;
  if (!spec.supports_custom_mapping || spec.space_filling) return MappingFormat::kNone;
  if (spec.args_version == 0) return MappingFormat::kInSplitWord;
  if (spec.args_version == 1) return MappingFormat::kPlain;
  return spec.xcc == -1 ? MappingFormat::kWithXcc : MappingFormat::kWithXccGroup;
}

absl::Status DraftMain(SignatureDraft& draft) {
  const KernelSpec& spec = draft.spec;
  Signature& signature = draft.signature;
  const auto& size = draft.kernel.workgroup_size;
  if (size[0] * size[1] * size[2] % kThreadsAlongM != 0) return NoStandIn("this workgroup size");
  signature.kind = MainKind(draft);
  signature.packs_own_parts = SharesTiles(signature.kind) && !draft.has(Switch::kShortSchedule);
  signature.adds_in_workspace = spec.accumulation == Accumulation::kSingleBuffer;
  signature.mapping = MappingOf(draft);
  signature.split_mask = signature.mapping == MappingFormat::kInSplitWord
                             ? SplitBesideMapping::kMask
                         : spec.args_version >= 3 ? SplitBesideCacheHints::kMask
                                                  : WidestSplit::kMask;
  signature.transpose_a = draft.type.transpose_a != Transpose::kNone;
  signature.transpose_b = draft.type.transpose_b != Transpose::kNone;
  signature.depth = spec.depth_u;
  signature.tile_m = draft.custom != nullptr ? draft.custom->macro_tile[0] : spec.macro_tile_m;
  signature.tile_n = draft.custom != nullptr ? draft.custom->macro_tile[1] : spec.macro_tile_n;
  if (draft.custom != nullptr) return DraftHandwritten(draft);
  DraftGenerated(draft);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Signature> SignatureOf(const Selector& selector, const KernelLaunch& kernel) {
  SignatureDraft draft(selector, kernel);
  draft.signature.has_relu_gradient = draft.has(Switch::kReluGradient);
  draft.signature.vector_scales = draft.type.scale_ab == ScaleAB::kVector;
  GEMMLOGIC_RETURN_IF_ERROR(CheckComputable(draft));
  GEMMLOGIC_ASSIGN_OR_RETURN(draft.signature.a, ElementOf(draft.type.a));
  GEMMLOGIC_ASSIGN_OR_RETURN(draft.signature.b, ElementOf(draft.type.b));
  GEMMLOGIC_ASSIGN_OR_RETURN(draft.signature.d, ElementOf(draft.type.d));
  if (kernel.role == KernelLaunch::Role::kMain) {
    GEMMLOGIC_RETURN_IF_ERROR(DraftMain(draft));
  } else {
    GEMMLOGIC_RETURN_IF_ERROR(DraftHelper(draft));
  }
  if (draft.size > kArgumentBytes) return NoStandIn("a kernel with so many arguments");
  if (draft.size != kernel.argument_size) {
    return absl::InternalError(absl::StrCat(kernel.name(), " takes ", draft.size,
                                            " bytes of arguments, and the plan has ",
                                            kernel.argument_size));
  }
  return draft.signature;
}

}  // namespace gemmlogic::kernels
