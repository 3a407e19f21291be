#include "gemmlogic/logic/matrix_instruction.h"

#include <array>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/enum_set.h"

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
  EnumSet<Generation> generations;
  uint16_t operands;
  bool sparse;
  std::array<MatrixShape, 5> shapes;  // The unused ones are zero.
};

constexpr MatrixShape Square(int side, int k, int blocks = 1) { return {side, side, k, blocks}; }

using enum Generation;
using Generations = EnumSet<Generation>;
constexpr Generations kEarlyCdna = {kCdna1, kCdna2};
constexpr Generations kFromCdna3 = {kCdna3, kCdna4};
constexpr Generations kFromCdna2 = kFromCdna3 | Generations{kCdna2};
constexpr Generations kAllCdna = kEarlyCdna | kFromCdna3;
constexpr Generations kBoth1250 = {kGfx1250, kGfx1250Strict};
constexpr Generations kFromRdna4 = kBoth1250 | Generations{kRdna4};
constexpr Generations kFromRdna3 = kFromRdna4 | Generations{kRdna3};
constexpr bool kDense = false;
constexpr bool kSparse = true;

// clang-format off
constexpr Instructions kInstructions[] = {
    {kAllCdna, kSingle, kDense,
     {Square(32, 2), Square(16, 4), Square(32, 1, 2), Square(16, 1, 4), Square(4, 1, 16)}},
    {kFromCdna2, kDouble, kDense, {Square(16, 4), Square(4, 4, 4)}},
    {kAllCdna, kHalf, kDense, {Square(32, 8), Square(16, 16)}},
    {kEarlyCdna, kByte, kDense, {Square(32, 8), Square(16, 16)}},
    {kAllCdna, kHalf | kByte, kDense, {Square(32, 4, 2), Square(16, 4, 4), Square(4, 4, 16)}},
    {kEarlyCdna, kBrainHalf, kDense,
     {Square(32, 4), Square(16, 8), Square(32, 2, 2), Square(16, 2, 4), Square(4, 2, 16)}},
    {kFromCdna2, kBrainHalf, kDense,
     {Square(32, 8), Square(16, 16), Square(32, 4, 2), Square(16, 4, 4), Square(4, 4, 16)}},
    {{kCdna3}, kReducedSingle, kDense, {Square(32, 4), Square(16, 8)}},
    {kFromCdna3, kByte | kFloat8, kDense, {Square(32, 16), Square(16, 32)}},
    {{kCdna4}, kHalf | kBrainHalf | kReducedSingle, kDense, {Square(32, 16), Square(16, 32)}},
    {{kCdna4}, kReducedSingle, kDense, {Square(16, 16)}},
    {{kCdna4}, kByte, kDense, {Square(32, 32), Square(16, 64)}},
    {{kCdna4}, kMixedSmall, kDense, {Square(32, 64), Square(16, 128)}},
    {kFromCdna3, kHalf | kBrainHalf, kSparse, {Square(32, 16), Square(16, 32)}},
    {kFromCdna3, kByte | kFloat8, kSparse, {Square(32, 32), Square(16, 64)}},
    {{kCdna4}, kHalf | kBrainHalf, kSparse, {Square(32, 32), Square(16, 64)}},
    {{kCdna4}, kByte | kFloat8, kSparse, {Square(32, 64), Square(16, 128)}},

    {kFromRdna3, kHalf | kBrainHalf | kByte, kDense, {Square(16, 16)}},
    {kFromRdna4, kFloat8, kDense, {Square(16, 16)}},
    {kFromRdna4, kHalf | kBrainHalf | kByte | kFloat8, kSparse, {Square(16, 32)}},
    {kBoth1250, kSingle, kDense, {Square(16, 4)}},
    {kBoth1250, kHalf | kBrainHalf | kReducedSingle, kDense, {Square(16, 32)}},
    {kBoth1250, kByte | kFloat8, kDense, {Square(16, 64)}},
    {kBoth1250, kMixedSmall, kDense, {Square(16, 128)}},
    {{kGfx1250}, kFloat4, kDense, {MatrixShape{32, 16, 128, 1}}},
    {kBoth1250, kHalf | kBrainHalf, kSparse, {Square(16, 64)}},
    {kBoth1250, kByte | kFloat8, kSparse, {Square(16, 128)}},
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
    // These are pairs, whose halves are asked for, or are never multiplied.
    case DataType::kF8Bf8Fnuz:
    case DataType::kBf8F8Fnuz:
    case DataType::kF8Bf8:
    case DataType::kBf8F8:
    case DataType::kI32:
    case DataType::kI64:
    case DataType::kE8:
    case DataType::kE5m3:
      break;
  }
  return 0;
}

}  // namespace

std::string ToString(const MatrixShape& shape) {
  return absl::StrCat("[", shape.m, ", ", shape.n, ", ", shape.k, ", ", shape.blocks, "]");
}

std::vector<MatrixShape> MatrixShapes(const Target& target, DataType a, DataType b, bool sparse) {
  const int operands = OperandsOf(TypeOfA(a)) & OperandsOf(TypeOfB(b));
  std::vector<MatrixShape> shapes;
  for (const Instructions& row : kInstructions) {
    if (!row.generations.contains(target.generation)) continue;
    if (row.sparse != sparse || (row.operands & operands) == 0) continue;
    for (const MatrixShape& shape : row.shapes) {
      if (shape.m != 0) shapes.push_back(shape);
    }
  }
  return shapes;
}

}  // namespace gemmlogic
