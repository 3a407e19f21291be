#include "host/number_format.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gemmlogic::kernels {

std::optional<NumberFormat> NumberFormat::Of(DataType type, const Query& query) {
  // Where upstream has one family of 8-bit floats, it means the one that the GPU computes in.
  const bool fnuz_gpu = query.device.target->generation == Generation::kCdna3;
  if (fnuz_gpu) type = Canonical(type, query.behavior);
  switch (type) {
      // clang-format off
    case DataType::kF64:     return NumberFormat{8, 11, 52, 1023, Top::kInfinity, 0x1.fffffffffffffp1023};
    case DataType::kXf32:
    case DataType::kF32:     return NumberFormat{4, 8,  23, 127,  Top::kInfinity, 0x1.fffffep127};
    case DataType::kF16:     return NumberFormat{2, 5,  10, 15,   Top::kInfinity, 65504};
    case DataType::kBf16:    return NumberFormat{2, 8,  7,  127,  Top::kInfinity, 0x1.fep127};
    case DataType::kF8:      return NumberFormat{1, 4,  3,  7,    Top::kOneNan,   448};
    case DataType::kBf8:     return NumberFormat{1, 5,  2,  15,   Top::kInfinity, 57344};
    case DataType::kF8Fnuz:  return NumberFormat{1, 4,  3,  8,    Top::kFinite,   240};
    case DataType::kBf8Fnuz: return NumberFormat{1, 5,  2,  16,   Top::kFinite,   57344};
    case DataType::kI8:      return NumberFormat{.bytes = 1, .largest = INT8_MAX};
    case DataType::kI32:     return NumberFormat{.bytes = 4, .largest = INT32_MAX};
    default:                 return std::nullopt;
      // clang-format on
  }
}

double NumberFormat::Decode(uint64_t code) const {
  if (is_integer()) return bytes == 1 ? static_cast<int8_t>(code) : static_cast<int32_t>(code);
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  const uint64_t leading_one = uint64_t{1} << mantissa_bits;
  const uint64_t mantissa = code & (leading_one - 1);
  const int exponent = static_cast<int>(code >> mantissa_bits & ((1U << exponent_bits) - 1));
  const bool negative = (code >> (exponent_bits + mantissa_bits) & 1) != 0;
  double size = std::ldexp(static_cast<double>(exponent == 0 ? mantissa : leading_one + mantissa),
                           std::max(exponent, 1) - bias - mantissa_bits);
  if (top == Top::kFinite && negative && size == 0) return kNan;
  if (size > largest) size = top == Top::kInfinity && mantissa == 0 ? HUGE_VAL : kNan;
  return negative ? -size : size;
}

uint64_t NumberFormat::Encode(double value) const {
  if (is_integer() || value == 0) return static_cast<uint64_t>(static_cast<int64_t>(value));
  const int exponent = std::ilogb(value);
  const double mantissa = std::ldexp(std::ldexp(std::abs(value), -exponent) - 1, mantissa_bits);
  const uint64_t sign = value < 0 ? uint64_t{1} << exponent_bits : 0;
  return (sign + exponent + bias) << mantissa_bits | static_cast<uint64_t>(mantissa);
}

bool NumberFormat::IsRoundingOf(double found, double exact, double error) const {
  if (is_integer()) {
    return std::abs(found - std::clamp(exact, -largest - 1, largest)) <= error + 0.5;
  }
  // This is one unit in the last place, which also allows for rounding towards zero or at random.
  const int exponent = std::max(exact == 0 ? INT16_MIN : std::ilogb(exact), 1 - bias);
  error += std::ldexp(1, exponent - mantissa_bits);
  const bool is_overflow = std::isinf(found) || (bytes == 1 && std::abs(found) == largest);
  if (is_overflow) return (found > 0 ? exact : -exact) + error > largest;
  return std::abs(found - exact) <= error;
}

}  // namespace gemmlogic::kernels
