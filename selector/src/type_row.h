// What the row of a problem type states, and the keys by which rows are found.
#pragma once

#include <cstdint>

#include "gemmlogic/logic/problem_type.h"

namespace gemmlogic {

// Returns `type` without the fields that CheckTypeRow() does not read.
inline ProblemType RowType(ProblemType type) {
  const ProblemType plain;
  type.bias_types = plain.bias_types;
  type.bias_source = plain.bias_source;
  type.amax = plain.amax;
  type.amax_d = plain.amax_d;
  type.use_beta = plain.use_beta;
  type.batched = plain.batched;
  type.user_args = plain.user_args;
  type.stochastic_rounding = plain.stochastic_rounding;
  type.initial_strides_ab = plain.initial_strides_ab;
  type.initial_strides_cd = plain.initial_strides_cd;
  return type;
}

// Returns the transposes and the types of the matrices, in memory and as multiplied, as one number.
// A problem type can only accept a query whose needs have the same key. Every source of logic
// states these fields outright, the rows of an installed library's index included.
inline uint64_t MatrixKey(const ProblemType& type) {
  const auto byte = [](auto value, int index) {
    return static_cast<uint64_t>(value) << (8 * index);
  };
  return byte(type.transpose_a, 0) | byte(type.transpose_b, 1) | byte(type.a, 2) | byte(type.b, 3) |
         byte(type.d, 4) | byte(type.input_a, 5) | byte(type.input_b, 6);
}

// Returns the MatrixKey() with the flags in which the rows of one such key most often differ, and
// which a query has to match too.
inline uint64_t RowKey(const ProblemType& type) {
  const auto bit = [](bool flag, int index) { return static_cast<uint64_t>(flag) << (56 + index); };
  return MatrixKey(type) | bit(type.grouped, 0) | bit(type.gradient, 1) | bit(type.use_e, 2) |
         bit(type.xf32, 3) | bit(type.high_precision_accumulate, 4);
}

}  // namespace gemmlogic
