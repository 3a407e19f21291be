// The arguments of a main kernel that lists them in its CustomCall.

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "host/signature_draft.h"

namespace gemmlogic::kernels {
namespace {

// Returns the field of a custom argument, or nothing if our kernel has no use for it.
std::optional<Field> FieldOf(const CustomArgument& argument) {
  using enum Field;
  using S = Semantic;
  static constexpr std::pair<Semantic, Field> kFields[] = {
      // clang-format off
      {S::kSizeFree0, kM}, {S::kSizeFree1, kN}, {S::kSizeFree2, kBatch}, {S::kSizeSum, kK},
      {S::kAddressA, kA}, {S::kStrideA0, kLeadingA}, {S::kStrideA1, kStrideA},
      {S::kAddressB, kB}, {S::kStrideB0, kLeadingB}, {S::kStrideB1, kStrideB},
      {S::kAddressC, kC}, {S::kStrideC0, kLeadingC}, {S::kStrideC1, kStrideC},
      {S::kAddressD, kD}, {S::kStrideD0, kLeadingD}, {S::kStrideD1, kStrideD},
      {S::kAlpha, kAlpha}, {S::kBeta, kBeta}, {S::kAddressBias, kBias}, {S::kBiasType, kBiasType},
      {S::kActivationTypeArg, kActivation}, {S::kAddressTD, kFinalD},
      {S::kSynchronizer, kSynchronizer}, {S::kAddressWorkspace, kWorkspace},
      {S::kAddressFlags, kFlags}, {S::kTensileInternalArg0, kSplitWord},
      {S::kTensileInternalArg1, kMappingWord}, {S::kInternalArgs1, kMappingWord},
      {S::kNumWorkGroups, kWorkgroups}, {S::kItersPerTile, kIterations},
      {S::kMagicNumberItersPerTile, kIterationsReciprocal},
      {S::kMagicShiftItersPerTile, kIterationsShift}, {S::kTotalIters, kTotalIterations},
      {S::kSKItersPerWG, kShare}, {S::kSKGrid, kGrid}, {S::kPersistentGrid, kGrid},
      {S::kSKTilesAndSplit, kSharedTiles}, {S::kAddressScaleAlphaVec, kAlphas},
      {S::kAddressScaleA, kScaleA}, {S::kAddressScaleB, kScaleB},
      {S::kAddressScaleC, kScaleC}, {S::kAddressScaleD, kScaleD},
      // clang-format on
  };
  if (argument.semantic == S::kActivationArg && argument.index < 2) {
    return argument.index == 0 ? kActivationLow : kActivationHigh;
  }
  for (const auto& [semantic, field] : kFields) {
    if (semantic == argument.semantic) return field;
  }
  return std::nullopt;
}

uint64_t BytesOf(ArgumentType type) {
  using enum ArgumentType;
  switch (type) {
    case kInt8:
    case kUint8:
      return 1;
    case kInt16:
    case kUint16:
      return 2;
    case kInt32:
    case kUint32:
    case kFloat32:
      return 4;
    case kInt64:
    case kUint64:
    case kFloat64:
    case kAddress:
      break;
  }
  return 8;
}

absl::Status CheckHandwritten(SignatureDraft& draft) {
  using enum Field;
  const auto [x, y, z] = draft.custom->grid;
  const bool by_axis = x == GridKind::kTilesX &&
                       (y == GridKind::kTilesY || y == GridKind::kTilesYGsu) &&
                       z == GridKind::kBatch;
  const bool one_side = x == GridKind::kOne || x == GridKind::kTilesX || x == GridKind::kTilesY ||
                        x == GridKind::kBatch;
  const bool linear =
      !one_side && x != GridKind::kComputeUnits && y == GridKind::kOne && z == GridKind::kOne;
  if (!by_axis && !linear) return NoStandIn(absl::StrCat("a grid of ", Name(x)));
  draft.signature.flat_grid = linear || (draft.spec.args_version >= 1 && draft.has(kWorkgroups));
  const auto has_all = [&](std::initializer_list<Field> fields) {
    return std::all_of(fields.begin(), fields.end(), [&](Field field) { return draft.has(field); });
  };
  if (!has_all({kM, kN, kK, kA, kB, kD, kLeadingA, kLeadingB, kLeadingD, kAlpha}) ||
      (draft.has(kBeta) && !draft.has(kC)) ||
      (SharesTiles(draft.signature.kind) &&
       !has_all({kWorkspace, kFlags, kShare, kSharedTiles, kGrid}))) {
    return NoStandIn("a custom kernel without the usual arguments");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status DraftHandwritten(SignatureDraft& draft) {
  using enum Field;
  bool has_internal_words = false;
  for (const CustomArgument& argument : draft.kernel.solution.custom_arguments()) {
    const uint64_t bytes = BytesOf(argument.type);
    if (bytes % 4 != 0 || argument.padding % 4 != 0) {
      return NoStandIn("arguments that are not whole words");
    }
    const std::optional<Field> field = FieldOf(argument);
    if (argument.semantic == Semantic::kInternalArgs) {
      draft.InternalWords();
      has_internal_words = true;
    } else if (!field) {
      draft.size += bytes;
    } else if (!has_internal_words || (field != kMappingWord && field != kWorkgroups)) {
      draft.Place(*field, bytes);
    }
    draft.size += argument.padding;
  }
  return CheckHandwritten(draft);
}

}  // namespace gemmlogic::kernels
