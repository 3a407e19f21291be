#pragma once

#include <cstdint>

#include "gemmlogic/logic/problem_type.h"

namespace gemmlogic {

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

}  // namespace gemmlogic
