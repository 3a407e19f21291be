// The matrix instructions of each target, as LLVM 22's assembler accepts them.
#pragma once

#include <string>
#include <vector>

#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic {

// The shape of a matrix instruction, as a logic file's MatrixInstruction gives it.
struct MatrixShape {
  int m = 0;
  int n = 0;
  int k = 0;
  int blocks = 1;

  bool operator==(const MatrixShape&) const = default;
};

// Returns the shape as a logic file spells it: "[16, 16, 32, 1]".
std::string ToString(const MatrixShape& shape);

// Returns the shapes in which `target` multiplies `a` by `b`, or none if it cannot. Complex types
// use the instructions of their parts, and xf32 those of bf16 on the targets where it is emulated.
std::vector<MatrixShape> MatrixShapes(const Target& target, DataType a, DataType b, bool sparse);

}  // namespace gemmlogic
