// The arguments of the beta-only and conversion kernels.

#include "absl/strings/match.h"
#include "host/signature_draft.h"

namespace gemmlogic::kernels {
namespace {

void DraftConversion(SignatureDraft& draft, bool bias, bool either_side) {
  using enum Field;
  draft.signature.kind = Kind::kConversion;
  draft.Addresses({kD, kWorkspace, kC});
  if (bias) draft.Addresses({kBias});
  draft.Scales(/*sum_is_scaled=*/draft.spec.accumulation == Accumulation::kSingleBuffer);
  draft.Words({kAlpha, kBeta});
  draft.ActivationArguments();
  draft.Words({kLeadingD, kStrideD, kLeadingWorkspace, kStrideWorkspace, kLeadingC, kStrideC});
  draft.SkipIf(bias, 4);
  draft.Words({kM, kN, kBatch, kParts});
  draft.SkipIf(
      either_side || (draft.type.scale_alpha_vec != 0 && !draft.has(Switch::kRevisedArguments)), 4);
  // The batch mode, its padding, and two aligned offsets.
  draft.SkipIf(draft.has_batch_offsets(), 8 + draft.size % 8 + 16);
  draft.Seed();
}

}  // namespace

// A helper is found by its name, so its name is what says how it was compiled.
absl::Status DraftHelper(SignatureDraft& draft) {
  using enum Field;
  Signature& signature = draft.signature;
  const absl::string_view name = draft.kernel.name();
  signature.vector_width = absl::EndsWith(name, "_VW4") ? 4 : absl::EndsWith(name, "_VW2") ? 2 : 1;
  signature.bias = absl::StrContains(name, "_BiasH")   ? Element::kF16
                   : absl::StrContains(name, "_BiasB") ? Element::kBf16
                                                       : Element::kF32;
  const bool bias = absl::StrContains(name, "_Bias");
  const bool either_side = absl::StrContains(name, "_FDMN");
  if (draft.kernel.role == KernelLaunch::Role::kConversion) {
    DraftConversion(draft, bias, either_side);
    return absl::OkStatus();
  }
  signature.kind = Kind::kBetaOnly;
  signature.adds_in_workspace = absl::EndsWith(name, "_GA");
  if (!signature.adds_in_workspace && draft.type.d != DataType::kF32) {
    return NoStandIn("a split that adds in a D that is not f32");
  }
  draft.Addresses({kD, kC});
  if (bias) draft.Addresses({kBias});
  if (!signature.adds_in_workspace) draft.Scales();
  draft.Words({kLeadingD, kStrideD, kLeadingC, kStrideC});
  draft.SkipIf(bias, 4);
  draft.SkipIf(either_side, 4);
  draft.Words({kM, kN, kBatch, kBeta});
  return absl::OkStatus();
}

}  // namespace gemmlogic::kernels
