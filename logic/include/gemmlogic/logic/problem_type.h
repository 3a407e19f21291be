#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/logic/flag.h"

namespace gemmlogic {

// A named setting, in canonical spelling.
struct Parameter {
  std::string name;
  std::string value;

  bool operator==(const Parameter&) const = default;
};

enum class Transpose : uint8_t { kNone, kTranspose, kConjugate };
enum class BiasSource : uint8_t { kA, kB, kC, kD };
enum class ScaleAB : uint8_t { kNone, kScalar, kVector };
// The activations that a kernel can be asked for at run time.
enum class ActivationSet : uint8_t { kNone, kHipblaslt, kAll };

// The GEMMs that a logic file's kernels compute, after defaults. Compiled libraries hold this
// record as it is, so its layout is part of their format.
struct ProblemType {
  uint32_t bias_types = 0;  // Bit t stands for DataType t.

  Transpose transpose_a = Transpose::kNone;
  Transpose transpose_b = Transpose::kNone;
  DataType a = DataType::kF32;  // As stored in memory.
  DataType b = DataType::kF32;
  DataType d = DataType::kF32;  // Also C's.
  DataType e = DataType::kF32;
  DataType input_a = DataType::kF32;  // As multiplied.
  DataType input_b = DataType::kF32;
  DataType compute = DataType::kF32;
  DataType activation_compute = DataType::kF32;
  DataType amax = DataType::kF32;
  DataType mx_scale_a = DataType::kE8;
  DataType mx_scale_b = DataType::kE8;
  uint8_t mx_block_a = 0;  // Elements that share a scale; 0 without block scaling.
  uint8_t mx_block_b = 0;
  uint8_t bias = 0;             // Along M (1), N (2) or either (3).
  uint8_t scale_alpha_vec = 0;  // Likewise.
  uint8_t sparse = 0;           // A (1) or B (2).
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

  bool AllowsBiasType(DataType type) const {
    return (bias_types >> static_cast<int>(type) & 1) != 0;
  }
  bool operator==(const ProblemType&) const = default;
};

// Whether every enumeration holds a named value.
bool IsValid(const ProblemType& type);

// The input types as one type: a pair type where upstream has one for the mix, else A's.
DataType InputType(const ProblemType& type);

// Every field under its key in a logic file, in a fixed order.
std::vector<Parameter> Fields(const ProblemType& type);

// For people: "TN bf16_r x bf16_r > bf16_r, compute f32_r, bias, activation".
std::string Summary(const ProblemType& type);

// The part of upstream's shard name that the type decides, less the transposes. Files with the
// same hardware, transposes and group name share their tables.
std::string GroupName(const ProblemType& type, Behavior behavior);

}  // namespace gemmlogic
