#include "problem.h"

#include <iterator>
#include <optional>

#include "absl/strings/str_cat.h"
#include "boundary.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::bindings {
namespace {

// C's enumerations have C++'s numbers, so that a problem crosses without look-ups. Data types are
// one higher, which leaves zero for "inferred".
static_assert(GEMMLOGIC_TYPE_F4 == static_cast<int>(DataType::kF4) + 1);
static_assert(GEMMLOGIC_COMPUTE_F32_BF8_F8_FNUZ == static_cast<int>(ComputeType::kF32Bf8F8Fnuz));
static_assert(GEMMLOGIC_OP_C == static_cast<int>(Transpose::kConjugate));
static_assert(GEMMLOGIC_ACTIVATION_SIGMOID == static_cast<int>(Activation::kSigmoid));
static_assert(GEMMLOGIC_SCALE_BLOCK16_E5M3 == static_cast<int>(ScaleMode::kBlock16E5m3));

constexpr BiasSource kBiasSources[] = {BiasSource::kD, BiasSource::kA, BiasSource::kB};
constexpr uint32_t kKnownFlags = GEMMLOGIC_WITH_POINTER_ARRAY * 2 - 1;

std::optional<DataType> ReadType(uint8_t type) {
  if (type == GEMMLOGIC_TYPE_INFERRED) return std::nullopt;
  return static_cast<DataType>(type - 1);
}

absl::Status ReadSizes(const gemmlogic_problem& given, Problem& problem) {
  problem.m = given.m;
  problem.n = given.n;
  problem.k = given.k;
  problem.batch = given.batch;
  problem.lda = given.lda;
  problem.ldb = given.ldb;
  problem.ldc = given.ldc;
  problem.ldd = given.ldd;
  problem.lde = given.lde;
  problem.workspace = given.workspace;
  problem.splitk = given.splitk;
  problem.wgm = given.wgm;
  if ((given.flags & GEMMLOGIC_WITH_STRIDES) != 0) {
    problem.stride_a = given.stride_a;
    problem.stride_b = given.stride_b;
    problem.stride_c = given.stride_c;
    problem.stride_d = given.stride_d;
    problem.stride_e = given.stride_e;
  } else if ((given.stride_a | given.stride_b | given.stride_c | given.stride_d | given.stride_e) !=
             0) {
    return absl::InvalidArgumentError("strides are set without GEMMLOGIC_WITH_STRIDES");
  }
  return absl::OkStatus();
}

absl::Status ReadTypes(const gemmlogic_problem& given, Problem& problem) {
  if (std::min({given.a_type, given.b_type, given.c_type, given.d_type}) ==
      GEMMLOGIC_TYPE_INFERRED) {
    return absl::InvalidArgumentError("a_type, b_type, c_type and d_type must all be set");
  }
  problem.a_type = *ReadType(given.a_type);
  problem.b_type = *ReadType(given.b_type);
  problem.c_type = *ReadType(given.c_type);
  problem.d_type = *ReadType(given.d_type);
  problem.compute_input_a = ReadType(given.compute_input_a);
  problem.compute_input_b = ReadType(given.compute_input_b);
  problem.bias_type = ReadType(given.bias_type);
  problem.aux_type = ReadType(given.aux_type);
  problem.compute_type = static_cast<ComputeType>(given.compute_type);
  problem.transpose_a = static_cast<Transpose>(given.transpose_a);
  problem.transpose_b = static_cast<Transpose>(given.transpose_b);
  return absl::OkStatus();
}

absl::Status ReadFeatures(const gemmlogic_problem& given, Problem& problem) {
  if ((given.flags & ~kKnownFlags) != 0 || given.reserved != 0) {
    return absl::UnimplementedError("a flag is set that gemmlogic " GEMMLOGIC_VERSION " lacks");
  }
  if (given.bias_source >= std::size(kBiasSources)) {
    return absl::InvalidArgumentError("bias_source is not a GEMMLOGIC_BIAS_SOURCE_* value");
  }
  problem.bias_source = kBiasSources[given.bias_source];
  problem.activation = static_cast<Activation>(given.activation);
  problem.scale_a = static_cast<ScaleMode>(given.scale_a);
  problem.scale_b = static_cast<ScaleMode>(given.scale_b);
  const auto with = [&](uint32_t flag) { return (given.flags & flag) != 0; };
  problem.bias_vector = with(GEMMLOGIC_WITH_BIAS);
  problem.gradient = with(GEMMLOGIC_WITH_GRADIENT);
  problem.use_e = with(GEMMLOGIC_WITH_E);
  problem.scale_c = with(GEMMLOGIC_WITH_SCALE_C);
  problem.scale_d = with(GEMMLOGIC_WITH_SCALE_D);
  problem.scale_alpha_vector = with(GEMMLOGIC_WITH_SCALE_ALPHA_VECTOR);
  problem.amax_d = with(GEMMLOGIC_WITH_AMAX_D);
  problem.swizzle_a = with(GEMMLOGIC_WITH_SWIZZLE_A);
  problem.swizzle_b = with(GEMMLOGIC_WITH_SWIZZLE_B);
  problem.grouped_gemm = with(GEMMLOGIC_WITH_GROUP);
  problem.pointer_array = with(GEMMLOGIC_WITH_POINTER_ARRAY);
  return absl::OkStatus();
}

// A Problem would take the minimum instead, and a kernel would then read past the caller's matrix.
absl::Status CheckLeading(const Problem& problem) {
  const struct {
    const char* name;
    int64_t leading;
    int64_t rows;
  } matrices[] = {
      {"lda", problem.lda, problem.transpose_a == Transpose::kNone ? problem.m : problem.k},
      {"ldb", problem.ldb, problem.transpose_b == Transpose::kNone ? problem.k : problem.n},
      {"ldc", problem.ldc, problem.m},
      {"ldd", problem.ldd, problem.m},
      {"lde", problem.lde, problem.use_e ? problem.m : 0}};
  for (const auto& [name, leading, rows] : matrices) {
    if (leading <= 0 || leading >= rows) continue;
    return absl::InvalidArgumentError(absl::StrCat(name, " is ", leading, ", but its matrix has ",
                                                   rows, " rows; give at least that, or 0"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadProblem(const gemmlogic_problem* given, Problem& problem) {
  gemmlogic_problem known = {};
  GEMMLOGIC_RETURN_IF_ERROR(CopyIn(given, known));
  GEMMLOGIC_RETURN_IF_ERROR(ReadSizes(known, problem));
  GEMMLOGIC_RETURN_IF_ERROR(ReadTypes(known, problem));
  GEMMLOGIC_RETURN_IF_ERROR(ReadFeatures(known, problem));
  return CheckLeading(problem);
}

}  // namespace gemmlogic::bindings
