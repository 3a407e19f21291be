// The question that selection answers: one GEMM, as a caller of hipBLASLt states it.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/logic/problem_type.h"

namespace gemmlogic {

// hipBLASLt's compute types. From kF32F16 on they are f32 with the inputs converted as named.
enum class ComputeType : uint8_t {
  kF32,
  kXf32,
  kF64,
  kI32,
  kF16,
  kF32F16,
  kF32Bf16,
  kF32F8,
  kF32Bf8,
  kF32F8Bf8,
  kF32Bf8F8,
  kF32F8Fnuz,
  kF32Bf8Fnuz,
  kF32F8Bf8Fnuz,
  kF32Bf8F8Fnuz,
};

// The function that is applied to the result. With Problem::gradient, gelu and relu stand for their
// derivatives.
enum class Activation : uint8_t { kNone, kRelu, kGelu, kSwish, kClamp, kSigmoid };

// How A or B is scaled. The block modes name the elements that share a scale, and its type.
enum class ScaleMode : uint8_t {
  kNone,
  kScalar,
  kVector,
  kBlock32E8,
  kBlock16E8,
  kBlock32F8,
  kBlock16F8,
  kBlock32E5m3,
  kBlock16E5m3,
};

// One GEMM, with the fields and defaults of hipblaslt-bench. Column-major: D is m by n.
struct Problem {
  int64_t m = 128;
  int64_t n = 128;
  int64_t k = 128;
  int64_t batch = 1;
  // A leading dimension below the minimum, such as 0, means the minimum.
  int64_t lda = 0;
  int64_t ldb = 0;
  int64_t ldc = 0;
  int64_t ldd = 0;
  int64_t lde = 0;
  // Batch strides in elements. Empty means packed; 0 gives every batch the same matrix.
  std::optional<int64_t> stride_a;
  std::optional<int64_t> stride_b;
  std::optional<int64_t> stride_c;
  std::optional<int64_t> stride_d;
  std::optional<int64_t> stride_e;
  uint64_t workspace = uint64_t{128} << 20;  // Bytes on offer.
  // Overrides of GlobalSplitU and WorkGroupMapping; 0 keeps the solution's.
  int32_t splitk = 0;
  int32_t wgm = 0;

  Transpose transpose_a = Transpose::kNone;
  Transpose transpose_b = Transpose::kNone;
  DataType a_type = DataType::kF16;
  DataType b_type = DataType::kF16;
  DataType c_type = DataType::kF16;
  DataType d_type = DataType::kF16;
  ComputeType compute_type = ComputeType::kF32;
  // Empty means what hipBLASLt infers from the other types.
  std::optional<DataType> compute_input_a;
  std::optional<DataType> compute_input_b;
  std::optional<DataType> bias_type;
  std::optional<DataType> aux_type;  // The type of E.

  BiasSource bias_source = BiasSource::kD;
  Activation activation = Activation::kNone;
  ScaleMode scale_a = ScaleMode::kNone;
  ScaleMode scale_b = ScaleMode::kNone;
  bool bias_vector = false;
  bool gradient = false;
  bool use_e = false;
  bool scale_c = false;
  bool scale_d = false;
  bool scale_alpha_vector = false;
  bool amax_d = false;
  bool swizzle_a = false;
  bool swizzle_b = false;
  bool grouped_gemm = false;   // It is the only member of a grouped GEMM.
  bool pointer_array = false;  // Batches are reached by pointer, not by stride.

  auto operator<=>(const Problem&) const = default;
};

// Returns InvalidArgument unless the sizes are within limits.h and every enumeration holds a named
// value.
absl::Status Validate(const Problem& problem);

// Returns the plainest problem that `type` accepts: it has no optional epilogue, and the default
// sizes. The result is empty if no Problem reaches the type, as for sparse ones.
std::optional<Problem> PlainProblem(const ProblemType& type);

}  // namespace gemmlogic
