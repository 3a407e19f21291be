// The table of matrix instructions that the rule matrix-instruction asks.

#include <algorithm>

#include "gemmlogic/logic/matrix_instruction.h"
#include "gtest/gtest.h"

namespace gemmlogic::test {
namespace {

TEST(MatrixShapes, DependOnTheTarget) {
  using enum DataType;
  const auto has = [](const char* target, DataType a, DataType b, MatrixShape shape,
                      bool sparse = false) {
    return std::ranges::count(MatrixShapes(*FindTarget(target), a, b, sparse), shape) == 1;
  };
  EXPECT_TRUE(has("gfx90a", kI8, kI8, {16, 16, 16, 1}));
  EXPECT_FALSE(has("gfx942", kI8, kI8, {16, 16, 16, 1}));
  EXPECT_TRUE(has("gfx942", kXf32, kXf32, {16, 16, 8, 1}));
  EXPECT_FALSE(has("gfx950", kXf32, kXf32, {16, 16, 8, 1}));
  EXPECT_TRUE(has("gfx950", kF8, kF4, {16, 16, 128, 1}));
  EXPECT_FALSE(has("gfx950", kF8, kF4, {16, 16, 32, 1}));
  EXPECT_TRUE(has("gfx942", kF16, kF16, {16, 16, 32, 1}, true));
  EXPECT_FALSE(has("gfx908", kF64, kF64, {16, 16, 4, 1}));
  EXPECT_FALSE(has("gfx1100", kF8, kF8, {16, 16, 16, 1}));
  EXPECT_TRUE(has("gfx1201", kF8, kBf8, {16, 16, 16, 1}));
}

}  // namespace
}  // namespace gemmlogic::test
