#include "host/stand_in.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "device/block_product.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/split.h"

namespace gemmlogic::kernels {
namespace {

using enum Field;

absl::Status NoStandIn(absl::string_view what) {
  return absl::UnimplementedError(
      absl::StrCat("gemmlogic's own kernel cannot stand in for ", what));
}

absl::StatusOr<Element> ElementOf(DataType type) {
  if (type == DataType::kF32) return Element::kF32;
  if (type == DataType::kF16) return Element::kF16;
  if (type == DataType::kBf16) return Element::kBf16;
  return NoStandIn(absl::StrCat("a kernel of ", Info(type).bench_name));
}

// Where a custom argument goes. Those that our kernel has no use for go nowhere.
std::optional<Field> FieldOf(const CustomArgument& argument) {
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

class SignatureBuilder {
 public:
  SignatureBuilder(const Selector& selector, const KernelLaunch& kernel)
      : selector_(selector),
        solution_(kernel.solution),
        kernel_(kernel),
        type_(solution_.problem_type()),
        spec_(solution_.spec()),
        custom_(CallInForce(solution_.custom_call(), selector.behavior())) {
    std::fill(std::begin(signature_.offsets), std::end(signature_.offsets), Signature::kAbsent);
    signature_.has_relu_gradient = has(Switch::kReluGradient);
    signature_.vector_scales = type_.scale_ab == ScaleAB::kVector;
  }

  absl::StatusOr<Signature> Build() {
    GEMMLOGIC_RETURN_IF_ERROR(CheckSolution());
    GEMMLOGIC_ASSIGN_OR_RETURN(signature_.a, ElementOf(type_.a));
    GEMMLOGIC_ASSIGN_OR_RETURN(signature_.b, ElementOf(type_.b));
    GEMMLOGIC_ASSIGN_OR_RETURN(signature_.d, ElementOf(type_.d));
    if (kernel_.role == KernelLaunch::Role::kMain) {
      GEMMLOGIC_RETURN_IF_ERROR(Main());
    } else {
      GEMMLOGIC_RETURN_IF_ERROR(Helper());
    }
    if (size_ > kArgumentBytes) return NoStandIn("a kernel with so many arguments");
    if (size_ != kernel_.argument_size) {
      return absl::InternalError(absl::StrCat(kernel_.name(), " takes ", size_,
                                              " bytes of arguments, and the plan has ",
                                              kernel_.argument_size));
    }
    return signature_;
  }

 private:
  bool has(Switch id) const { return selector_.behavior().has(id); }
  bool has(Field field) const {
    return signature_.offsets[static_cast<int>(field)] != Signature::kAbsent;
  }
  bool generated_today() const { return has(Switch::kRevisedArguments) && !spec_.handwritten; }

  void Place(Field field, uint64_t bytes) {
    signature_.offsets[static_cast<int>(field)] = static_cast<uint16_t>(size_);
    size_ += bytes;
  }
  void Words(std::initializer_list<Field> fields) {
    for (const Field field : fields) Place(field, 4);
  }
  void Addresses(std::initializer_list<Field> fields) {
    for (const Field field : fields) Place(field, 8);
  }
  void SkipIf(bool present, uint64_t bytes) { size_ += present ? bytes : 0; }

  absl::Status CheckSolution() const {
    if (type_.compute != DataType::kF32 ||
        (type_.activation != ActivationSet::kNone && type_.activation_compute != DataType::kF32)) {
      return NoStandIn("one that does not compute in f32");
    }
    if (type_.gradient || type_.use_e || type_.amax_d || type_.swizzle_a || type_.swizzle_b ||
        type_.mx_block_a != 0 || type_.mx_block_b != 0 || !type_.strided_batched ||
        type_.initial_strides_ab || type_.initial_strides_cd) {
      return NoStandIn(absl::StrCat("the problem type ", Summary(type_)));
    }
    return spec_.stream_k() && spec_.stream_k_atomic ? NoStandIn("StreamKAtomic")
                                                     : absl::OkStatus();
  }

  // The scales that multiply a sum are passed over if the sum has had them already.
  void Scales(bool sum_is_scaled = false) {
    const auto factor = [&](bool present, Field field) {
      if (present && !sum_is_scaled) Addresses({field});
      SkipIf(present && sum_is_scaled, 8);
    };
    factor(type_.scale_ab != ScaleAB::kNone, kScaleA);
    factor(type_.scale_ab != ScaleAB::kNone, kScaleB);
    if (type_.scale_cd) Addresses({kScaleC, kScaleD});
    factor(type_.scale_alpha_vec != 0, kAlphas);
  }
  void ActivationArguments() {
    if (type_.activation == ActivationSet::kNone || !spec_.activation_fused) return;
    Words({kActivationLow, kActivationHigh, kActivation});
  }
  void InternalWords() {
    Words({kSplitWord});
    if (spec_.args_version >= 1) Words({kMappingWord, kWorkgroups});
  }

  // A helper is found by its name, so its name is what says how it was compiled.
  absl::Status Helper() {
    const absl::string_view name = kernel_.name();
    signature_.vector_width = absl::EndsWith(name, "_VW4")   ? 4
                              : absl::EndsWith(name, "_VW2") ? 2
                                                             : 1;
    signature_.bias = absl::StrContains(name, "_BiasH")   ? Element::kF16
                      : absl::StrContains(name, "_BiasB") ? Element::kBf16
                                                          : Element::kF32;
    const bool bias = absl::StrContains(name, "_Bias");
    const bool either_side = absl::StrContains(name, "_FDMN");
    if (kernel_.role == KernelLaunch::Role::kConversion) {
      Conversion(bias, either_side);
      return absl::OkStatus();
    }
    signature_.kind = Kind::kBetaOnly;
    signature_.adds_in_workspace = absl::EndsWith(name, "_GA");
    if (!signature_.adds_in_workspace && type_.d != DataType::kF32) {
      return NoStandIn("a split that adds in a D that is not f32");
    }
    Addresses({kD, kC});
    if (bias) Addresses({kBias});
    if (!signature_.adds_in_workspace) Scales();
    Words({kLeadingD, kStrideD, kLeadingC, kStrideC});
    SkipIf(bias, 4);
    SkipIf(either_side, 4);
    Words({kM, kN, kBatch, kBeta});
    return absl::OkStatus();
  }

  void Conversion(bool bias, bool either_side) {
    signature_.kind = Kind::kConversion;
    Addresses({kD, kWorkspace, kC});
    if (bias) Addresses({kBias});
    Scales(/*sum_is_scaled=*/spec_.accumulation == Accumulation::kSingleBuffer);
    Words({kAlpha, kBeta});
    ActivationArguments();
    Words({kLeadingD, kStrideD, kLeadingWorkspace, kStrideWorkspace, kLeadingC, kStrideC});
    SkipIf(bias, 4);
    Words({kM, kN, kBatch, kParts});
    SkipIf(either_side || (type_.scale_alpha_vec != 0 && !has(Switch::kRevisedArguments)), 4);
    // The batch mode, its padding, and two aligned offsets.
    SkipIf(generated_today(), 8 + size_ % 8 + 16);
    SkipIf(type_.stochastic_rounding && has(Switch::kRevisedArguments), 4);
  }

  Kind MainKind() const {
    using enum gemmlogic::Schedule;
    switch (spec_.schedule) {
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
        if (IsStreamK(spec_, custom_)) return Kind::kWholeTilesFirst;
    }
    switch (spec_.accumulation) {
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

  MappingFormat Mapping() const {
    if (!spec_.supports_custom_mapping || spec_.space_filling) return MappingFormat::kNone;
    if (spec_.args_version == 0) return MappingFormat::kInSplitWord;
    if (spec_.args_version == 1) return MappingFormat::kPlain;
    return spec_.xcc == -1 ? MappingFormat::kWithXcc : MappingFormat::kWithXccGroup;
  }

  absl::Status Main() {
    const auto& size = kernel_.workgroup_size;
    if (size[0] * size[1] * size[2] % kThreadsAlongM != 0) return NoStandIn("this workgroup size");
    signature_.kind = MainKind();
    signature_.packs_own_parts = SharesTiles(signature_.kind) && !has(Switch::kShortSchedule);
    signature_.adds_in_workspace = spec_.accumulation == Accumulation::kSingleBuffer;
    signature_.mapping = Mapping();
    signature_.split_mask = signature_.mapping == MappingFormat::kInSplitWord
                                ? SplitBesideMapping::kMask
                            : spec_.args_version >= 3 ? SplitBesideCacheHints::kMask
                                                      : WidestSplit::kMask;
    signature_.transpose_a = type_.transpose_a != Transpose::kNone;
    signature_.transpose_b = type_.transpose_b != Transpose::kNone;
    signature_.depth = spec_.depth_u;
    signature_.tile_m = custom_ != nullptr ? custom_->macro_tile[0] : spec_.macro_tile_m;
    signature_.tile_n = custom_ != nullptr ? custom_->macro_tile[1] : spec_.macro_tile_n;
    if (custom_ != nullptr) return Handwritten();
    Generated();
    return absl::OkStatus();
  }

  void Generated() {
    signature_.flat_grid =
        spec_.args_version >= 1 && spec_.cluster[0] * spec_.cluster[1] == 1 &&
        (has(Switch::kFlatGrid) || !selector_.device().target->has(Target::kThreeAxisGrid));
    SkipIf(spec_.universal_args, 4);
    if (spec_.universal_args) InternalWords();
    Words({kM, kN, kBatch, kK});
    const bool expert = spec_.expert_scheduling && has(Switch::kRevisedArguments) &&
                        selector_.device().target->has(Target::kExpertScheduling);
    if (spec_.args_version < 3) {
      Addresses({kD, kC, kA, kB});
      if (spec_.stream_k()) Addresses({kWorkspace, kFlags});
      Words({kLeadingD, kStrideD, kLeadingC, kStrideC, kLeadingA, kStrideA, kLeadingB, kStrideB});
      Words({kAlpha});
      if (type_.use_beta) Words({kBeta});
      SkipIf(expert, 4);
      Scheduling();
    } else {
      Addresses({kA, kB});
      Words({kLeadingA, kStrideA, kLeadingB, kStrideB});
      if (spec_.stream_k()) Addresses({kFlags});
      Scheduling();
      Words({kAlpha, kBeta});
      if (spec_.stream_k()) Addresses({kWorkspace});
      Addresses({kD, kC});
      Words({kLeadingD, kStrideD, kLeadingC, kStrideC});
      SkipIf(expert, 4);
    }
    if (!spec_.universal_args) InternalWords();
    EpilogueAndTail();
  }

  void Scheduling() {
    if (!spec_.persistent() || !has(Switch::kAdaptiveStreamK)) return;
    if (spec_.schedule == gemmlogic::Schedule::kStreamKDynamic) {
      Words({kIterations, kQueueItems});
      SkipIf(true, 12);
      Words({kGrid});
    } else if (spec_.persistent_args_version == 1) {
      Words({kIterations, kGrid});
    } else if (spec_.handwritten && !has(Switch::kShortSchedule)) {
      signature_.grid_above_tiles = true;
      Words({kIterations, kTotalIterations, kShare});
      Place(kGrid, 0);
      Words({kSharedTiles, kExtraIterations});
    } else {
      Words({kIterations, kIterationsReciprocal, kIterationsShift});
      if (!has(Switch::kShortSchedule) ||
          (spec_.handwritten && spec_.schedule == gemmlogic::Schedule::kStreamKStatic)) {
        Words({kTotalIterations});
      }
      Words({kShare, kGrid, kSharedTiles});
    }
  }

  void EpilogueAndTail() {
    Scales();
    if (type_.bias != 0) {
      Addresses({kBias});
      Place(kBiasType, 8);  // With its stride.
    }
    SkipIf(type_.bias == kAlongEither || type_.scale_alpha_vec == kAlongEither, 4);
    ActivationArguments();
    if (signature_.kind == Kind::kLastPartReduces || spec_.adaptive_accumulation) {
      Addresses({kFinalD, kSynchronizer});
      SkipIf(true, 4);
    }
    if (spec_.persistent() && !has(Switch::kAdaptiveStreamK)) {
      Words({kTilesMReciprocal, kTilesMShift, kIterations, kIterationsReciprocal, kIterationsShift,
             kTilesMNReciprocal, kTilesMNShift, kTotalIterations, kShare});
      if (signature_.kind != Kind::kEqualShares) Words({kGrid, kSharedTiles, kExtraIterations});
    }
    SkipIf(generated_today(), 32);  // Batch offsets.
    SkipIf(type_.stochastic_rounding && has(Switch::kRevisedArguments), 4);
  }

  absl::Status Handwritten() {
    bool has_internal_words = false;
    for (const CustomArgument& argument : solution_.custom_arguments()) {
      const uint64_t bytes = BytesOf(argument.type);
      if (bytes % 4 != 0 || argument.padding % 4 != 0) {
        return NoStandIn("arguments that are not whole words");
      }
      const std::optional<Field> field = FieldOf(argument);
      if (argument.semantic == Semantic::kInternalArgs) {
        InternalWords();
        has_internal_words = true;
      } else if (!field) {
        size_ += bytes;
      } else if (!has_internal_words || (field != kMappingWord && field != kWorkgroups)) {
        Place(*field, bytes);
      }
      size_ += argument.padding;
    }
    return CheckHandwritten();
  }

  absl::Status CheckHandwritten() {
    using enum GridKind;
    const auto [x, y, z] = custom_->grid;
    const bool by_axis = x == kTilesX && (y == kTilesY || y == kTilesYGsu) && z == GridKind::kBatch;
    const bool one_side = x == kOne || x == kTilesX || x == kTilesY || x == GridKind::kBatch;
    const bool linear = !one_side && x != kComputeUnits && y == kOne && z == kOne;
    if (!by_axis && !linear) return NoStandIn(absl::StrCat("a grid of ", Name(x)));
    signature_.flat_grid = linear || (spec_.args_version >= 1 && has(kWorkgroups));
    const auto has_all = [&](std::initializer_list<Field> fields) {
      return std::all_of(fields.begin(), fields.end(), [&](Field field) { return has(field); });
    };
    if (!has_all({kM, kN, kK, kA, kB, kD, kLeadingA, kLeadingB, kLeadingD, kAlpha}) ||
        (has(kBeta) && !has(kC)) ||
        (SharesTiles(signature_.kind) &&
         !has_all({kWorkspace, kFlags, kShare, kSharedTiles, kGrid}))) {
      return NoStandIn("a custom kernel without the usual arguments");
    }
    return absl::OkStatus();
  }

  const Selector& selector_;
  const Solution& solution_;
  const KernelLaunch& kernel_;
  const ProblemType& type_;
  const KernelSpec& spec_;
  const CustomCall* custom_;
  Signature signature_ = {};
  uint64_t size_ = 0;
};

}  // namespace

absl::StatusOr<Signature> SignatureOf(const Selector& selector, const KernelLaunch& kernel) {
  return SignatureBuilder(selector, kernel).Build();
}

}  // namespace gemmlogic::kernels
