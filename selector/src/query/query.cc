#include "gemmlogic/selector/query.h"

#include <algorithm>

#include "gemmlogic/logic/arithmetic.h"
#include "query/problem_traits.h"

namespace gemmlogic {
namespace {

bool IsComplex(DataType type) { return Info(type).is(DataTypeInfo::kComplex); }

bool IsNarrowFloat(DataType type) { return Info(type).is(DataTypeInfo::kNarrowFloat); }

// Upstream once read a caller's splitk and wgm back as one unsigned byte each.
int32_t Stored(int32_t value, bool wide) { return wide ? value : static_cast<uint8_t>(value); }

Layout LayoutOf(uint64_t rows, uint64_t columns, int64_t leading,
                const std::optional<int64_t>& stride) {
  const uint64_t pitch = std::max<uint64_t>(rows, leading);
  return {rows, columns, pitch, stride ? static_cast<uint64_t>(*stride) : Product(pitch, columns)};
}

// The conjugate of a real matrix is the matrix.
Transpose TransposeOf(Transpose asked, DataType type) {
  return asked == Transpose::kConjugate && !IsComplex(type) ? Transpose::kTranspose : asked;
}

// Narrow floats are multiplied as they are; of any other mix, the wider is converted.
void SetInputTypes(const Problem& problem, Behavior behavior, ProblemType& needs) {
  needs.input_a = needs.a;
  needs.input_b = needs.b;
  if (const std::optional<DataType>& named = Traits(problem.compute_type).input) {
    needs.input_a = TypeOfA(Canonical(*named, behavior));
    needs.input_b = TypeOfB(Canonical(*named, behavior));
  } else if (needs.a != needs.b && !(IsNarrowFloat(needs.a) && IsNarrowFloat(needs.b))) {
    needs.input_a = needs.input_b = Bits(needs.b) < Bits(needs.a) ? needs.b : needs.a;
  }
  if (problem.compute_input_a) needs.input_a = Canonical(*problem.compute_input_a, behavior);
  if (problem.compute_input_b) needs.input_b = Canonical(*problem.compute_input_b, behavior);
}

void SetScales(const Problem& problem, ProblemType& needs) {
  const ScaleTraits& a = Traits(problem.scale_a);
  const ScaleTraits& b = Traits(problem.scale_b);
  needs.mx_block_a = a.block;
  needs.mx_block_b = b.block;
  needs.mx_scale_a = a.type;
  needs.mx_scale_b = b.type;
  if (problem.scale_a == ScaleMode::kVector) {
    needs.scale_ab = ScaleAB::kVector;
  } else if ((problem.scale_a != ScaleMode::kNone && a.block == 0) ||
             (problem.scale_b != ScaleMode::kNone && b.block == 0)) {
    needs.scale_ab = ScaleAB::kScalar;
  }
  needs.scale_cd = problem.scale_c || problem.scale_d;
  needs.scale_alpha_vec = problem.scale_alpha_vector ? kAlongM : 0;
}

DataType DefaultBiasType(const ProblemType& needs) {
  if (needs.compute == DataType::kI32) return DataType::kI32;
  if (needs.xf32) return DataType::kF32;
  if (IsNarrowFloat(needs.a) && IsNarrowFloat(needs.b)) {
    return needs.d == DataType::kF32 || needs.d == DataType::kBf16 ? DataType::kBf16
                                                                   : DataType::kF16;
  }
  return needs.d;
}

}  // namespace

Query::Query(const Problem& problem, const Device& on, Behavior under)
    : device(on),
      behavior(under),
      m(problem.m),
      n(problem.n),
      k(problem.k),
      batch(problem.batch),
      a(problem.transpose_a == Transpose::kNone ? LayoutOf(m, k, problem.lda, problem.stride_a)
                                                : LayoutOf(k, m, problem.lda, problem.stride_a)),
      b(problem.transpose_b == Transpose::kNone ? LayoutOf(k, n, problem.ldb, problem.stride_b)
                                                : LayoutOf(n, k, problem.ldb, problem.stride_b)),
      c(LayoutOf(m, n, problem.ldc, problem.stride_c)),
      d(LayoutOf(m, n, problem.ldd, problem.stride_d)),
      e(LayoutOf(m, n, problem.lde, problem.stride_e)),
      workspace(problem.workspace),
      splitk(Stored(problem.splitk, under.has(Switch::kWideOverrides))),
      wgm(Stored(problem.wgm, under.has(Switch::kRevisedArguments))),
      c_type(Canonical(problem.c_type, under)),
      activation(problem.activation) {
  needs.transpose_a = TransposeOf(problem.transpose_a, problem.a_type);
  needs.transpose_b = TransposeOf(problem.transpose_b, problem.b_type);
  needs.a = Canonical(problem.a_type, under);
  needs.b = Canonical(problem.b_type, under);
  needs.d = Canonical(problem.d_type, under);
  needs.e = problem.aux_type ? Canonical(*problem.aux_type, under) : needs.d;
  needs.compute = IsComplex(needs.a) ? needs.a : Traits(problem.compute_type).compute;
  needs.activation_compute = needs.amax = needs.compute;
  needs.xf32 = problem.compute_type == ComputeType::kXf32;
  needs.high_precision_accumulate = Bits(needs.compute) > Bits(needs.a);
  SetInputTypes(problem, under, needs);
  SetScales(problem, needs);
  needs.bias = problem.bias_vector ? kAlongM : 0;
  needs.bias_source = problem.bias_source;
  if (activation != Activation::kNone) needs.activation = ActivationSet::kHipblaslt;
  needs.gradient = problem.gradient;
  needs.use_e = problem.use_e;
  needs.amax_d = problem.amax_d;
  needs.swizzle_a = problem.swizzle_a;
  needs.swizzle_b = problem.swizzle_b;
  needs.grouped = problem.grouped_gemm;
  needs.strided_batched = !problem.pointer_array;
  bias_type = problem.bias_type ? Canonical(*problem.bias_type, under) : DefaultBiasType(needs);
}

bool NextAttempt(Query& query) {
  if (!query.needs.xf32) return false;
  query.needs.xf32 = false;
  return true;
}

std::vector<Query> Attempts(const Query& query) {
  std::vector<Query> attempts = {query};
  for (Query next = query; NextAttempt(next);) attempts.push_back(next);
  return attempts;
}

}  // namespace gemmlogic
