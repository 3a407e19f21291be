// What the values of a Problem's enumerations stand for.
#pragma once

#include <cstdint>
#include <optional>

#include "gemmlogic/selector/problem.h"

namespace gemmlogic {

struct ComputeTraits {
  DataType compute;
  std::optional<DataType> input;  // Where the compute type names one.
};

inline constexpr ComputeTraits kComputeTraits[] = {
    {DataType::kF32, {}},
    {DataType::kF32, {}},
    {DataType::kF64, {}},
    {DataType::kI32, {}},
    {DataType::kF16, {}},
    {DataType::kF32, DataType::kF16},
    {DataType::kF32, DataType::kBf16},
    {DataType::kF32, DataType::kF8},
    {DataType::kF32, DataType::kBf8},
    {DataType::kF32, DataType::kF8Bf8},
    {DataType::kF32, DataType::kBf8F8},
    {DataType::kF32, DataType::kF8Fnuz},
    {DataType::kF32, DataType::kBf8Fnuz},
    {DataType::kF32, DataType::kF8Bf8Fnuz},
    {DataType::kF32, DataType::kBf8F8Fnuz},
};
static_assert(std::size(kComputeTraits) == static_cast<size_t>(ComputeType::kF32Bf8F8Fnuz) + 1);

struct ScaleTraits {
  uint8_t block = 0;
  DataType type = DataType::kE8;
};

inline constexpr ScaleTraits kScaleTraits[] = {
    {},
    {},
    {},
    {32, DataType::kE8},
    {16, DataType::kE8},
    {32, DataType::kF8},
    {16, DataType::kF8},
    {32, DataType::kE5m3},
    {16, DataType::kE5m3},
};
static_assert(std::size(kScaleTraits) == static_cast<size_t>(ScaleMode::kBlock16E5m3) + 1);

inline const ComputeTraits& Traits(ComputeType type) {
  return kComputeTraits[static_cast<int>(type)];
}
inline const ScaleTraits& Traits(ScaleMode mode) { return kScaleTraits[static_cast<int>(mode)]; }

}  // namespace gemmlogic
