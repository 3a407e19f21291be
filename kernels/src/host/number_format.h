// The element types that a trial can write and read.
#pragma once

#include <cstdint>
#include <optional>

#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic::kernels {

// How numbers of one type are stored. It is an integer if it has no exponent.
struct NumberFormat {
  // What a float's highest codes stand for.
  enum class Top : uint8_t {
    kInfinity,  // The highest exponent has infinity and NaN, as IEEE 754 says.
    kOneNan,    // The last code of each sign is NaN, as in OCP's f8.
    kFinite,    // They are numbers, and negative zero's code is NaN, as in the fnuz types.
  };

  // Returns the format of `type` in the memory of the query's device. The result is empty for
  // complex types and for those of under 8 bits.
  static std::optional<NumberFormat> Of(DataType type, const Query& query);

  bool is_integer() const { return exponent_bits == 0; }

  // Returns the number that `code` stands for. Only its lowest `bytes` count.
  double Decode(uint64_t code) const;

  // Returns the code of `value`, which has to be zero or a normal number that the format holds.
  uint64_t Encode(double value) const;

  // Returns whether `found` may be what storing a number within `error` of `exact` gave. A result
  // that is too large becomes infinite where the format can, and may saturate in an integer or an
  // 8-bit float.
  bool IsRoundingOf(double found, double exact, double error) const;

  int bytes = 0;
  int exponent_bits = 0;
  int mantissa_bits = 0;
  int bias = 0;
  Top top = Top::kInfinity;
  double largest = 0;
};

}  // namespace gemmlogic::kernels
