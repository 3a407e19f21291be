#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"

namespace gemmlogic {

// Numbered as logic files number them.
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
inline constexpr int kDataTypeCount = 24;
inline constexpr int kFnuzToOcp =
    static_cast<int>(DataType::kF8) - static_cast<int>(DataType::kF8Fnuz);

struct DataTypeInfo {
  absl::string_view letters;       // In kernel and file names: "F8N".
  absl::string_view tensile_name;  // "Float8_fnuz".
  absl::string_view bench_name;    // hipblaslt-bench's: "f8_fnuz_r".
  int bits;
};

extern const DataTypeInfo kDataTypes[kDataTypeCount];

inline const DataTypeInfo& Info(DataType type) { return kDataTypes[static_cast<int>(type)]; }
inline int Bits(DataType type) { return Info(type).bits; }
// Rounded up to a whole byte.
inline int Bytes(DataType type) { return (Bits(type) + 7) / 8; }
bool Is8BitFloat(DataType type);

// The halves of a pair type. Any other type is its own half.
DataType TypeOfA(DataType type);
DataType TypeOfB(DataType type);

// Without Switch::kFnuzTypes there is one family of 8-bit floats. It has the fnuz numbers, onto
// which Canonical() folds the OCP types, and the OCP letters.
inline DataType Canonical(DataType type, Behavior behavior) {
  const bool is_ocp = type >= DataType::kF8 && type <= DataType::kBf8F8;
  if (behavior.has(Switch::kFnuzTypes) || !is_ocp) return type;
  return static_cast<DataType>(static_cast<int>(type) - kFnuzToOcp);
}
absl::string_view Letters(DataType type, Behavior behavior);

// Letters or a Tensile name, in any case.
std::optional<DataType> ParseTensileType(absl::string_view text);
// A hipblaslt-bench name or a BLAS letter, in any case. The error lists the names.
absl::StatusOr<DataType> ParseBenchType(absl::string_view text);

}  // namespace gemmlogic
