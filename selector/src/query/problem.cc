#include "gemmlogic/selector/problem.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/selector/predicates.h"
#include "gemmlogic/selector/query.h"
#include "query/problem_traits.h"

namespace gemmlogic {
namespace {

bool HasNamedValues(const Problem& problem) {
  const auto named = [](std::optional<DataType> type) {
    return !type || static_cast<int>(*type) < kDataTypeCount;
  };
  return named(problem.a_type) && named(problem.b_type) && named(problem.c_type) &&
         named(problem.d_type) && named(problem.compute_input_a) &&
         named(problem.compute_input_b) && named(problem.bias_type) && named(problem.aux_type) &&
         std::max(problem.transpose_a, problem.transpose_b) <= Transpose::kConjugate &&
         static_cast<size_t>(problem.compute_type) < std::size(kComputeTraits) &&
         static_cast<size_t>(std::max(problem.scale_a, problem.scale_b)) <
             std::size(kScaleTraits) &&
         problem.bias_source <= BiasSource::kD && problem.activation <= Activation::kSigmoid;
}

[[gnu::cold]] absl::Status OutOfRange(const char* name, int64_t value, int64_t most) {
  return absl::InvalidArgumentError(
      absl::StrCat(name, " is ", value, "; it must be from 0 to ", most));
}

ScaleMode BlockScale(uint8_t block, DataType type) {
  for (size_t mode = 0; block != 0 && mode < std::size(kScaleTraits); ++mode) {
    if (kScaleTraits[mode].block == block && kScaleTraits[mode].type == type) {
      return static_cast<ScaleMode>(mode);
    }
  }
  return ScaleMode::kNone;
}

}  // namespace

absl::Status Validate(const Problem& problem) {
  static constexpr std::pair<const char*, int64_t Problem::*> kSizes[] = {
      {"m", &Problem::m},     {"n", &Problem::n},
      {"k", &Problem::k},     {"batch_count", &Problem::batch},
      {"lda", &Problem::lda}, {"ldb", &Problem::ldb},
      {"ldc", &Problem::ldc}, {"ldd", &Problem::ldd},
      {"lde", &Problem::lde}};
  // Selection and planning both start here, so this is unrolled into nine comparisons.
#pragma GCC unroll 9
  for (const auto& [name, member] : kSizes) {
    if (static_cast<uint64_t>(problem.*member) > limits::kProblemSize) {
      return OutOfRange(name, problem.*member, limits::kProblemSize);
    }
  }
#pragma GCC unroll 5
  for (const auto* stride : {&problem.stride_a, &problem.stride_b, &problem.stride_c,
                             &problem.stride_d, &problem.stride_e}) {
    if (*stride && **stride < 0) return OutOfRange("a batch stride", **stride, INT64_MAX);
  }
  if (problem.splitk < 0) return OutOfRange("splitk", problem.splitk, INT32_MAX);
  if (!HasNamedValues(problem)) {
    return absl::InvalidArgumentError("a type, transpose, scale or activation has no known value");
  }
  return absl::OkStatus();
}

std::optional<Problem> PlainProblem(const ProblemType& type) {
  Problem problem;
  problem.transpose_a = type.transpose_a;
  problem.transpose_b = type.transpose_b;
  problem.a_type = type.a;
  problem.b_type = type.b;
  problem.c_type = problem.d_type = type.d;
  problem.scale_a = BlockScale(type.mx_block_a, type.mx_scale_a);
  problem.scale_b = BlockScale(type.mx_block_b, type.mx_scale_b);
  problem.gradient = type.gradient;
  problem.use_e = type.use_e;
  if (type.use_e && type.e != type.d) problem.aux_type = type.e;
  problem.amax_d = type.amax_d;
  problem.swizzle_a = type.swizzle_a;
  problem.swizzle_b = type.swizzle_b;
  problem.grouped_gemm = type.grouped;
  problem.pointer_array = !type.strided_batched;

  const auto reaches = [&type](const Problem& candidate) {
    const Query query(candidate, Device(), Behavior());
    return query.needs.compute == type.compute && !CheckType(type, query);
  };
  for (const bool name_inputs : {false, true}) {
    if (name_inputs) {
      problem.compute_input_a = type.input_a;
      problem.compute_input_b = type.input_b;
    }
    for (size_t compute = 0; compute < std::size(kComputeTraits); ++compute) {
      problem.compute_type = static_cast<ComputeType>(compute);
      if (reaches(problem)) return problem;
    }
  }
  return std::nullopt;
}

}  // namespace gemmlogic
