// What a kernel is compiled for: the types, transposes and epilogue of a GEMM, without its sizes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/logic/flag.h"

namespace gemmlogic {

// A named setting with its value in canonical spelling.
struct Parameter {
  std::string name;
  std::string value;

  bool operator==(const Parameter&) const = default;
};

// How a matrix is read.
enum class Transpose : uint8_t { kNone, kTranspose, kConjugate };
// The matrix that a bias belongs to or, for a gradient, is summed from.
enum class BiasSource : uint8_t { kA, kB, kC, kD };
// The form of the scales of A and B.
enum class ScaleAB : uint8_t { kNone, kScalar, kVector };
// The activations that a kernel can be asked for at run time.
enum class ActivationSet : uint8_t { kNone, kHipblaslt, kAll };

// The sides of D along which a kernel can apply a vector, as bits.
inline constexpr uint8_t kAlongM = 1;
inline constexpr uint8_t kAlongN = 2;
inline constexpr uint8_t kAlongEither = kAlongM | kAlongN;

// The operand that is stored in sparse form.
inline constexpr uint8_t kSparseA = 1;
inline constexpr uint8_t kSparseB = 2;

// The GEMMs that a logic file's kernels compute, after defaults. Compiled libraries hold this
// record as it is, so its layout is part of their format.
struct ProblemType {
  uint32_t bias_types = 0;  // Bit t stands for DataType t.

  Transpose transpose_a = Transpose::kNone;
  Transpose transpose_b = Transpose::kNone;
  DataType a = DataType::kF32;  // These four are the types in memory.
  DataType b = DataType::kF32;
  DataType d = DataType::kF32;  // It is C's type too.
  DataType e = DataType::kF32;
  DataType input_a = DataType::kF32;  // These two are the types that are multiplied.
  DataType input_b = DataType::kF32;
  DataType compute = DataType::kF32;
  DataType activation_compute = DataType::kF32;
  DataType amax = DataType::kF32;
  DataType mx_scale_a = DataType::kE8;
  DataType mx_scale_b = DataType::kE8;
  uint8_t mx_block_a = 0;  // Elements that share a scale; 0 without block scaling.
  uint8_t mx_block_b = 0;
  uint8_t bias = 0;             // kAlongM, kAlongN, kAlongEither, or 0 without a bias.
  uint8_t scale_alpha_vec = 0;  // The same for a vector of alphas.
  uint8_t sparse = 0;           // kSparseA, kSparseB, or 0 if both are dense.
  uint8_t metadata_layout = 0;
  BiasSource bias_source = BiasSource::kD;
  ScaleAB scale_ab = ScaleAB::kNone;
  ActivationSet activation = ActivationSet::kNone;

  Flag xf32;
  Flag high_precision_accumulate;
  Flag use_beta = true;
  Flag batched;
  Flag strided_batched = true;
  Flag grouped;
  Flag gradient;
  Flag use_e;
  Flag scale_cd;
  Flag amax_d;
  Flag swizzle_a;
  Flag swizzle_b;
  Flag activation_no_guard;
  Flag user_args = true;
  Flag stochastic_rounding;
  Flag initial_strides_ab;
  Flag initial_strides_cd;
  Flag gate_residual;
  Flag fused_all_to_all;
  uint8_t reserved[3] = {};

  // Returns whether the kernels take a bias of this type.
  bool AllowsBiasType(DataType type) const {
    return (bias_types >> static_cast<int>(type) & 1) != 0;
  }
  bool operator==(const ProblemType&) const = default;
};

// Returns whether every enumeration in `type` holds a named value.
bool IsValid(const ProblemType& type);

// Returns the input types as one type: a pair type where upstream has one for the mix, else A's.
DataType InputType(const ProblemType& type);

// Returns every field under its key in a logic file, in a fixed order.
std::vector<Parameter> Fields(const ProblemType& type);

// Returns a description for people: "TN bf16_r x bf16_r > bf16_r, compute f32_r, bias, activation".
std::string Summary(const ProblemType& type);

// Returns the part of upstream's shard name that the type decides, less the transposes. Files with
// the same hardware, transposes and group name share their tables.
std::string GroupName(const ProblemType& type, Behavior behavior);

}  // namespace gemmlogic
