#include "gemmlogic/logic/matrix_instruction.h"

#include <array>
#include <cstdint>

#include "absl/strings/str_cat.h"

namespace gemmlogic {
namespace {

// What instructions multiply. One pair of types can belong to several of these.
enum Operands : uint16_t {
  kHalf = 1 << 0,
  kBrainHalf = 1 << 1,
  kSingle = 1 << 2,
  kDouble = 1 << 3,
  kReducedSingle = 1 << 4,
  kByte = 1 << 5,
  kFloat8 = 1 << 6,
  kMixedSmall = 1 << 7,  // Any two of the OCP floats of 8, 6 and 4 bits.
  kFloat4 = 1 << 8,
};

struct Instructions {
  Generation first;
  Generation last;
  uint16_t operands;
  bool sparse;
  std::array<MatrixShape, 5> shapes;  // The unused ones are zero.
};

constexpr MatrixShape Square(int side, int k, int blocks = 1) { return {side, side, k, blocks}; }

using enum Generation;
constexpr bool kDense = false;
constexpr bool kSparse = true;

// clang-format off
constexpr Instructions kInstructions[] = {
    {kCdna1, kCdna4, kSingle, kDense,
     {Square(32, 2), Square(16, 4), Square(32, 1, 2), Square(16, 1, 4), Square(4, 1, 16)}},
    {kCdna2, kCdna4, kDouble, kDense, {Square(16, 4), Square(4, 4, 4)}},
    {kCdna1, kCdna4, kHalf, kDense, {Square(32, 8), Square(16, 16)}},
    {kCdna1, kCdna2, kByte, kDense, {Square(32, 8), Square(16, 16)}},
    {kCdna1, kCdna4, kHalf | kByte, kDense, {Square(32, 4, 2), Square(16, 4, 4), Square(4, 4, 16)}},
    {kCdna1, kCdna2, kBrainHalf, kDense,
     {Square(32, 4), Square(16, 8), Square(32, 2, 2), Square(16, 2, 4), Square(4, 2, 16)}},
    {kCdna2, kCdna4, kBrainHalf, kDense,
     {Square(32, 8), Square(16, 16), Square(32, 4, 2), Square(16, 4, 4), Square(4, 4, 16)}},
    {kCdna3, kCdna3, kReducedSingle, kDense, {Square(32, 4), Square(16, 8)}},
    {kCdna3, kCdna4, kByte | kFloat8, kDense, {Square(32, 16), Square(16, 32)}},
    {kCdna4, kCdna4, kHalf | kBrainHalf | kReducedSingle, kDense, {Square(32, 16), Square(16, 32)}},
    {kCdna4, kCdna4, kReducedSingle, kDense, {Square(16, 16)}},
    {kCdna4, kCdna4, kByte, kDense, {Square(32, 32), Square(16, 64)}},
    {kCdna4, kCdna4, kMixedSmall, kDense, {Square(32, 64), Square(16, 128)}},
    {kCdna3, kCdna4, kHalf | kBrainHalf, kSparse, {Square(32, 16), Square(16, 32)}},
    {kCdna3, kCdna4, kByte | kFloat8, kSparse, {Square(32, 32), Square(16, 64)}},
    {kCdna4, kCdna4, kHalf | kBrainHalf, kSparse, {Square(32, 32), Square(16, 64)}},
    {kCdna4, kCdna4, kByte | kFloat8, kSparse, {Square(32, 64), Square(16, 128)}},

    {kRdna3, kGfx1250Strict, kHalf | kBrainHalf | kByte, kDense, {Square(16, 16)}},
    {kRdna4, kGfx1250Strict, kFloat8, kDense, {Square(16, 16)}},
    {kRdna4, kGfx1250Strict, kHalf | kBrainHalf | kByte | kFloat8, kSparse, {Square(16, 32)}},
    {kGfx1250, kGfx1250Strict, kSingle, kDense, {Square(16, 4)}},
    {kGfx1250, kGfx1250Strict, kHalf | kBrainHalf | kReducedSingle, kDense, {Square(16, 32)}},
    {kGfx1250, kGfx1250Strict, kByte | kFloat8, kDense, {Square(16, 64)}},
    {kGfx1250, kGfx1250Strict, kMixedSmall, kDense, {Square(16, 128)}},
    {kGfx1250, kGfx1250, kFloat4, kDense, {MatrixShape{32, 16, 128, 1}}},
    {kGfx1250, kGfx1250Strict, kHalf | kBrainHalf, kSparse, {Square(16, 64)}},
    {kGfx1250, kGfx1250Strict, kByte | kFloat8, kSparse, {Square(16, 128)}},
};
// clang-format on

int OperandsOf(DataType type) {
  switch (type) {
    case DataType::kF16:
      return kHalf;
    case DataType::kBf16:
      return kBrainHalf;
    case DataType::kF32:
    case DataType::kComplexF32:
      return kSingle;
    case DataType::kF64:
    case DataType::kComplexF64:
      return kDouble;
    case DataType::kXf32:
      return kReducedSingle;
    case DataType::kI8:
    case DataType::kI8x4:
      return kByte;
    case DataType::kF8Fnuz:
    case DataType::kBf8Fnuz:
      return kFloat8;
    case DataType::kF8:
    case DataType::kBf8:
      return kFloat8 | kMixedSmall;
    case DataType::kF6:
    case DataType::kBf6:
      return kMixedSmall;
    case DataType::kF4:
      return kMixedSmall | kFloat4;
    default:
      return 0;
  }
}

}  // namespace

std::string ToString(const MatrixShape& shape) {
  return absl::StrCat("[", shape.m, ", ", shape.n, ", ", shape.k, ", ", shape.blocks, "]");
}

std::vector<MatrixShape> MatrixShapes(const Target& target, DataType a, DataType b, bool sparse) {
  const int operands = OperandsOf(TypeOfA(a)) & OperandsOf(TypeOfB(b));
  std::vector<MatrixShape> shapes;
  for (const Instructions& row : kInstructions) {
    if (target.generation < row.first || target.generation > row.last) continue;
    if (row.sparse != sparse || (row.operands & operands) == 0) continue;
    for (const MatrixShape& shape : row.shapes) {
      if (shape.m != 0) shapes.push_back(shape);
    }
  }
  return shapes;
}

}  // namespace gemmlogic
