#include "host/signature_draft.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gemmlogic/selector/split.h"

namespace gemmlogic::kernels {

absl::Status NoStandIn(absl::string_view what) {
  return absl::UnimplementedError(
      absl::StrCat("gemmlogic's own kernel cannot stand in for ", what));
}

SignatureDraft::SignatureDraft(const Selector& bound, const KernelLaunch& launch)
    : selector(bound),
      kernel(launch),
      type(launch.solution.problem_type()),
      spec(launch.solution.spec()),
      custom(CallInForce(launch.solution.custom_call(), bound.behavior())) {
  std::ranges::fill(signature.offsets, Signature::kAbsent);
}

void SignatureDraft::Place(Field field, uint64_t bytes) {
  signature.offsets[static_cast<int>(field)] = static_cast<uint16_t>(size);
  size += bytes;
}

void SignatureDraft::Words(std::initializer_list<Field> fields) {
  for (const Field field : fields) Place(field, 4);
}

void SignatureDraft::Addresses(std::initializer_list<Field> fields) {
  for (const Field field : fields) Place(field, 8);
}

void SignatureDraft::Scales(bool sum_is_scaled) {
  using enum Field;
  const auto factor = [&](bool present, Field field) {
    if (present && !sum_is_scaled) Addresses({field});
    SkipIf(present && sum_is_scaled, 8);
  };
  factor(type.scale_ab != ScaleAB::kNone, kScaleA);
  factor(type.scale_ab != ScaleAB::kNone, kScaleB);
  if (type.scale_cd) Addresses({kScaleC, kScaleD});
  factor(type.scale_alpha_vec != 0, kAlphas);
}

void SignatureDraft::ActivationArguments() {
  using enum Field;
  if (type.activation == ActivationSet::kNone || !spec.activation_fused) return;
  Words({kActivationLow, kActivationHigh, kActivation});
}

void SignatureDraft::InternalWords() {
  using enum Field;
  Words({kSplitWord});
  if (spec.args_version >= 1) Words({kMappingWord, kWorkgroups});
}

void SignatureDraft::Seed() {
  SkipIf(type.stochastic_rounding && has(Switch::kRevisedArguments), 4);
}

}  // namespace gemmlogic::kernels
