// The types of matrix elements, and the one table of what is known about each.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"

namespace gemmlogic {

// The type of an element, numbered as logic files number it.
enum class DataType : uint8_t {
  kF32,
  kF64,
  kComplexF32,
  kComplexF64,
  kF16,
  kI8x4,
  kI32,
  kBf16,
  kI8,
  kI64,
  kXf32,
  kF8Fnuz,
  kBf8Fnuz,
  kF8Bf8Fnuz,  // A pair: its first half is A's type and its second B's.
  kBf8F8Fnuz,
  kF8,
  kBf8,
  kF8Bf8,
  kBf8F8,
  kF6,
  kBf6,
  kF4,
  kE8,
  kE5m3,
};

// The number of named values of DataType.
inline constexpr int kDataTypeCount = 24;

// The distance from the number of an fnuz 8-bit float to that of its OCP twin.
inline constexpr int kFnuzToOcp =
    static_cast<int>(DataType::kF8) - static_cast<int>(DataType::kF8Fnuz);

// What a data type is called and what it can do. Code asks these fields, and does not rely on the
// order of DataType.
struct DataTypeInfo {
  enum Trait : uint16_t {
    kMatrix = 1 << 0,      // A matrix of a problem can have this type.
    kBlasLetter = 1 << 1,  // Its `letters` are also what BLAS calls it.
    kComplex = 1 << 2,
    kInteger = 1 << 3,
    kNarrowFloat = 1 << 4,  // A float of 8 bits or fewer that is multiplied, or a pair of such.
  };

  absl::string_view letters;       // Its name in kernel and file names: "F8N".
  absl::string_view tensile_name;  // Its name in Tensile: "Float8_fnuz".
  absl::string_view bench_name;    // Its name in hipblaslt-bench: "f8_fnuz_r".
  int bits;
  uint16_t traits = 0;  // A set of Trait.
  // The types of A and B that a pair type stands for. Other types have none.
  std::optional<DataType> half_a;
  std::optional<DataType> half_b;
  // The fnuz type that an OCP 8-bit float is taken for where the two are not told apart.
  std::optional<DataType> fnuz_twin;

  constexpr bool is(Trait trait) const { return (traits & trait) != 0; }
};

// Every data type, indexed by its number.
extern const DataTypeInfo kDataTypes[kDataTypeCount];

// Returns the row of kDataTypes for `type`, which must be a named value.
inline const DataTypeInfo& Info(DataType type) { return kDataTypes[static_cast<int>(type)]; }

// Returns the size of one element in bits.
inline int Bits(DataType type) { return Info(type).bits; }

// Returns the size of one element, rounded up to a whole byte.
inline int Bytes(DataType type) { return (Bits(type) + 7) / 8; }

// Returns whether `type` is an 8-bit float that is multiplied, or a pair of two such.
bool Is8BitFloat(DataType type);

// These return the halves of a pair type. Any other type is its own half.
DataType TypeOfA(DataType type);
DataType TypeOfB(DataType type);

// Returns the type that stands for `type` under `behavior`. Without Switch::kFnuzTypes there is one
// family of 8-bit floats, which has the numbers of the fnuz types and the letters of the OCP ones.
inline DataType Canonical(DataType type, Behavior behavior) {
  return behavior.has(Switch::kFnuzTypes) ? type : Info(type).fnuz_twin.value_or(type);
}

// Returns the letters that kernel and file names have for `type` under `behavior`.
absl::string_view Letters(DataType type, Behavior behavior);

// Reads a type's letters or its Tensile name, in any case. The result is empty for any other text.
std::optional<DataType> ParseTensileType(absl::string_view text);

// Reads a type's hipblaslt-bench name or its BLAS letter, in any case. The error for any other text
// lists the names.
absl::StatusOr<DataType> ParseBenchType(absl::string_view text);

}  // namespace gemmlogic
