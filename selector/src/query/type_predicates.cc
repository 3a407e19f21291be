// The predicates that a problem type decides.

#include <algorithm>

#include "gemmlogic/selector/predicates.h"
#include "query/checks.h"

namespace gemmlogic {
namespace {

using enum Predicate;

template <typename T>
Rejection Mismatch(Predicate predicate, T needed, T offered) {
  return {.predicate = predicate,
          .found = static_cast<int64_t>(needed),
          .limit = static_cast<int64_t>(offered)};
}

// Of a pair of values, the one that differs.
template <typename T>
Rejection Mismatch(Predicate predicate, T needed_a, T offered_a, T needed_b, T offered_b) {
  return needed_a != offered_a ? Mismatch(predicate, needed_a, offered_a)
                               : Mismatch(predicate, needed_b, offered_b);
}

// Here a type may offer more than the problem needs.
Rejection CheckOfferedFields(const ProblemType& type, const ProblemType& needs) {
  if (needs.bias != 0 && type.bias == 0) return Mismatch(kBias, true, false);
  if (needs.activation != ActivationSet::kNone) {
    if (type.activation == ActivationSet::kNone) return Mismatch(kActivation, true, false);
    if (needs.activation_compute != type.activation_compute) {
      return Mismatch(kActivationComputeType, needs.activation_compute, type.activation_compute);
    }
  }
  if (type.activation_no_guard) return Mismatch(kActivationNoGuard, false, true);
  if (needs.scale_ab != ScaleAB::kNone && needs.scale_ab != type.scale_ab) {
    return Mismatch(kScaleAB, needs.scale_ab, type.scale_ab);
  }
  if (needs.scale_cd && !type.scale_cd) return Mismatch(kScaleCD, true, false);
  if (needs.scale_alpha_vec != 0 && (needs.scale_alpha_vec & type.scale_alpha_vec) == 0) {
    return Mismatch(kScaleAlphaVector, true, false);
  }
  return {};
}

bool ImplementsActivation(const ProblemType& type, Activation activation, Behavior behavior) {
  const DataType compute = type.activation_compute;
  const bool is_f32 = compute == DataType::kF32;
  const bool is_float = is_f32 || compute == DataType::kF16;
  const bool is_real = is_float || compute == DataType::kF64 || compute == DataType::kI32;
  const bool more = behavior.has(Switch::kMoreActivations);
  switch (activation) {
    case Activation::kNone:
      return true;
    case Activation::kRelu:
      return type.gradient ? behavior.has(Switch::kReluGradient) && is_f32 : is_real;
    case Activation::kGelu:
      return type.gradient ? is_f32 : is_float;
    case Activation::kSwish:
      return !type.gradient && more && is_float;
    case Activation::kClamp:
      return !type.gradient && more && is_real;
    case Activation::kSigmoid:
      return !type.gradient && type.activation == ActivationSet::kAll && is_float &&
             !behavior.has(Switch::kNoSigmoid);
  }
  return false;
}

}  // namespace

Rejection CheckTypeRow(const ProblemType& type, const Query& query) {
  const ProblemType& needs = query.needs;
  if (needs.transpose_a != type.transpose_a || needs.transpose_b != type.transpose_b) {
    const auto pair = [](const ProblemType& of) {
      return static_cast<int>(of.transpose_a) * 3 + static_cast<int>(of.transpose_b);
    };
    return Mismatch(kTransposes, pair(needs), pair(type));
  }
  if (needs.a != type.a) return Mismatch(kTypeA, needs.a, type.a);
  if (needs.b != type.b) return Mismatch(kTypeB, needs.b, type.b);
  if (needs.d != type.d) return Mismatch(kTypeD, needs.d, type.d);
  if (query.c_type != type.d) return Mismatch(kTypeC, query.c_type, type.d);
  if (needs.input_a != type.input_a) return Mismatch(kInputTypeA, needs.input_a, type.input_a);
  if (needs.input_b != type.input_b) return Mismatch(kInputTypeB, needs.input_b, type.input_b);
  if (needs.high_precision_accumulate != type.high_precision_accumulate) {
    return Mismatch(kHighPrecisionAccumulate, needs.high_precision_accumulate,
                    type.high_precision_accumulate);
  }
  if (needs.xf32 != type.xf32) return Mismatch(kXf32, needs.xf32, type.xf32);
  if (type.sparse != 0) return Mismatch(kSparse, false, true);
  if (needs.grouped != type.grouped) return Mismatch(kGrouped, needs.grouped, type.grouped);
  if (needs.strided_batched != type.strided_batched) {
    return Mismatch(kStridedBatched, needs.strided_batched, type.strided_batched);
  }
  if (type.fused_all_to_all) return Mismatch(kFusedAllToAll, false, true);
  if (needs.swizzle_a != type.swizzle_a || needs.swizzle_b != type.swizzle_b) {
    return Mismatch(kSwizzle, needs.swizzle_a, type.swizzle_a, needs.swizzle_b, type.swizzle_b);
  }
  if (needs.mx_block_a != type.mx_block_a || needs.mx_block_b != type.mx_block_b) {
    return Mismatch(kMxBlock, needs.mx_block_a, type.mx_block_a, needs.mx_block_b, type.mx_block_b);
  }
  if (type.mx_block_a != 0 && needs.mx_scale_a != type.mx_scale_a) {
    return Mismatch(kMxScaleType, needs.mx_scale_a, type.mx_scale_a);
  }
  if (type.mx_block_b != 0 && needs.mx_scale_b != type.mx_scale_b) {
    return Mismatch(kMxScaleType, needs.mx_scale_b, type.mx_scale_b);
  }
  if (needs.gradient != type.gradient) return Mismatch(kGradient, needs.gradient, type.gradient);
  if (needs.use_e != type.use_e) return Mismatch(kUseE, needs.use_e, type.use_e);
  if (needs.use_e && needs.e != type.e && query.behavior.has(Switch::kAuxType)) {
    return Mismatch(kTypeE, needs.e, type.e);
  }
  return CheckOfferedFields(type, needs);
}

Rejection CheckType(const ProblemType& type, const Query& query) {
  if (const Rejection rejection = CheckTypeRow(type, query)) return rejection;
  return CheckRestOfType(type, query);
}

Rejection CheckRestOfType(const ProblemType& type, const Query& query) {
  const ProblemType& needs = query.needs;
  if (!type.use_beta && !query.beta_is_zero) return Mismatch(kBetaZero, true, false);
  if (needs.amax_d != type.amax_d) return Mismatch(kAmaxD, needs.amax_d, type.amax_d);
  if (needs.amax_d && query.splitk > 1) return Mismatch(kAmaxSplit, query.splitk, 1);
  if (needs.bias != 0) {
    if (!type.AllowsBiasType(query.bias_type)) {
      return Mismatch(kBiasType, static_cast<uint32_t>(query.bias_type), type.bias_types);
    }
    if (needs.bias_source != type.bias_source) {
      return Mismatch(kBiasSource, needs.bias_source, type.bias_source);
    }
    if ((needs.bias & type.bias) == 0) return Mismatch(kBiasSide, needs.bias, type.bias);
  }
  if (!ImplementsActivation(type, query.activation, query.behavior)) {
    return Mismatch(kActivationFunction, true, false);
  }
  return {};
}

}  // namespace gemmlogic
