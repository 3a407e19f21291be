// The arguments of a main kernel that Tensile generates.

#include "host/signature_draft.h"

namespace gemmlogic::kernels {
namespace {

void Scheduling(SignatureDraft& draft) {
  using enum Field;
  const KernelSpec& spec = draft.spec;
  if (!spec.persistent() || !draft.has(Switch::kAdaptiveStreamK)) return;
  if (spec.schedule == gemmlogic::Schedule::kStreamKDynamic) {
    draft.Words({kIterations, kQueueItems});
    draft.SkipIf(true, 12);
    draft.Words({kGrid});
  } else if (spec.persistent_args_version == 1) {
    draft.Words({kIterations, kGrid});
  } else if (spec.handwritten && !draft.has(Switch::kShortSchedule)) {
    draft.signature.grid_above_tiles = true;
    draft.Words({kIterations, kTotalIterations, kShare});
    draft.Place(kGrid, 0);
    draft.Words({kSharedTiles, kExtraIterations});
  } else {
    draft.Words({kIterations, kIterationsReciprocal, kIterationsShift});
    if (!draft.has(Switch::kShortSchedule) ||
        (spec.handwritten && spec.schedule == gemmlogic::Schedule::kStreamKStatic)) {
      draft.Words({kTotalIterations});
    }
    draft.Words({kShare, kGrid, kSharedTiles});
  }
}

void EpilogueAndTail(SignatureDraft& draft) {
  using enum Field;
  const ProblemType& type = draft.type;
  draft.Scales();
  if (type.bias != 0) {
    draft.Addresses({kBias});
    draft.Place(kBiasType, 8);  // With its stride.
  }
  draft.SkipIf(type.bias == kAlongEither || type.scale_alpha_vec == kAlongEither, 4);
  draft.ActivationArguments();
  if (draft.signature.kind == Kind::kLastPartReduces || draft.spec.adaptive_accumulation) {
    draft.Addresses({kFinalD, kSynchronizer});
    draft.SkipIf(true, 4);
  }
  if (draft.spec.persistent() && !draft.has(Switch::kAdaptiveStreamK)) {
    draft.Words({kTilesMReciprocal, kTilesMShift, kIterations, kIterationsReciprocal,
                 kIterationsShift, kTilesMNReciprocal, kTilesMNShift, kTotalIterations, kShare});
    if (draft.signature.kind != Kind::kEqualShares)
      draft.Words({kGrid, kSharedTiles, kExtraIterations});
  }
  draft.SkipIf(draft.has_batch_offsets(), 32);
  draft.Seed();
}

}  // namespace

void DraftGenerated(SignatureDraft& draft) {
  using enum Field;
  const KernelSpec& spec = draft.spec;
  draft.signature.flat_grid = spec.args_version >= 1 && spec.cluster[0] * spec.cluster[1] == 1 &&
                              (draft.has(Switch::kFlatGrid) ||
                               !draft.selector.device().target->has(Target::kThreeAxisGrid));
  draft.SkipIf(spec.universal_args, 4);
  if (spec.universal_args) draft.InternalWords();
  draft.Words({kM, kN, kBatch, kK});
  const bool expert = spec.expert_scheduling && draft.has(Switch::kRevisedArguments) &&
                      draft.selector.device().target->has(Target::kExpertScheduling);
  if (spec.args_version < 3) {
    draft.Addresses({kD, kC, kA, kB});
    if (spec.stream_k()) draft.Addresses({kWorkspace, kFlags});
    draft.Words(
        {kLeadingD, kStrideD, kLeadingC, kStrideC, kLeadingA, kStrideA, kLeadingB, kStrideB});
    draft.Words({kAlpha});
    if (draft.type.use_beta) draft.Words({kBeta});
    draft.SkipIf(expert, 4);
    Scheduling(draft);
  } else {
    draft.Addresses({kA, kB});
    draft.Words({kLeadingA, kStrideA, kLeadingB, kStrideB});
    if (spec.stream_k()) draft.Addresses({kFlags});
    Scheduling(draft);
    draft.Words({kAlpha, kBeta});
    if (spec.stream_k()) draft.Addresses({kWorkspace});
    draft.Addresses({kD, kC});
    draft.Words({kLeadingD, kStrideD, kLeadingC, kStrideC});
    draft.SkipIf(expert, 4);
  }
  if (!spec.universal_args) draft.InternalWords();
  EpilogueAndTail(draft);
}

}  // namespace gemmlogic::kernels
