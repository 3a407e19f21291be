#include "gemmlogic/logic/data_type.h"

#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace gemmlogic {

using enum DataType;

const DataTypeInfo kDataTypes[kDataTypeCount] = {
    {"S", "Float", "f32_r", 32},
    {"D", "Double", "f64_r", 64},
    {"C", "ComplexFloat", "f32_c", 64},
    {"Z", "ComplexDouble", "f64_c", 128},
    {"H", "Half", "f16_r", 16},
    {"4xi8", "Int8x4", "i8x4_r", 32},
    {"I", "Int32", "i32_r", 32},
    {"B", "BFloat16", "bf16_r", 16},
    {"I8", "Int8", "i8_r", 8},
    {"I64", "Int64", "i64_r", 64},
    {"X", "XFloat32", "xf32_r", 32},
    {"F8N", "Float8_fnuz", "f8_fnuz_r", 8},
    {"B8N", "BFloat8_fnuz", "bf8_fnuz_r", 8},
    {"F8B8N", "Float8BFloat8_fnuz", "f8bf8_fnuz_r", 8},
    {"B8F8N", "BFloat8Float8_fnuz", "bf8f8_fnuz_r", 8},
    {"F8", "Float8", "f8_r", 8},
    {"B8", "BFloat8", "bf8_r", 8},
    {"F8B8", "Float8BFloat8", "f8bf8_r", 8},
    {"B8F8", "BFloat8Float8", "bf8f8_r", 8},
    {"F6", "Float6", "f6_r", 6},
    {"B6", "BFloat6", "bf6_r", 6},
    {"F4", "Float4", "f4_r", 4},
    {"E8", "E8", "e8_r", 8},
    {"E5M3", "E5M3", "e5m3_r", 8},
};

namespace {

// Those that a matrix of a problem can have.
constexpr DataType kBenchTypes[] = {kF32, kF64, kF16, kBf16,       kI8,
                                    kI32, kF8,  kBf8, kF8Fnuz,     kBf8Fnuz,
                                    kF6,  kBf6, kF4,  kComplexF32, kComplexF64};

bool IsFnuz(DataType type) { return type >= kF8Fnuz && type <= kBf8F8Fnuz; }

}  // namespace

bool Is8BitFloat(DataType type) { return type >= kF8Fnuz && type <= kBf8F8; }

DataType TypeOfA(DataType type) {
  switch (type) {
    case kF8Bf8Fnuz:
      return kF8Fnuz;
    case kBf8F8Fnuz:
      return kBf8Fnuz;
    case kF8Bf8:
      return kF8;
    case kBf8F8:
      return kBf8;
    default:
      return type;
  }
}

DataType TypeOfB(DataType type) {
  switch (type) {
    case kF8Bf8Fnuz:
      return kBf8Fnuz;
    case kBf8F8Fnuz:
      return kF8Fnuz;
    case kF8Bf8:
      return kBf8;
    case kBf8F8:
      return kF8;
    default:
      return type;
  }
}

absl::string_view Letters(DataType type, Behavior behavior) {
  const bool as_ocp = IsFnuz(type) && !behavior.has(Switch::kFnuzTypes);
  return kDataTypes[static_cast<int>(type) + (as_ocp ? kFnuzToOcp : 0)].letters;
}

std::optional<DataType> ParseTensileType(absl::string_view text) {
  if (absl::EqualsIgnoreCase(text, "single")) return kF32;
  for (int i = 0; i < kDataTypeCount; ++i) {
    if (absl::EqualsIgnoreCase(text, kDataTypes[i].letters) ||
        absl::EqualsIgnoreCase(text, kDataTypes[i].tensile_name)) {
      return static_cast<DataType>(i);
    }
  }
  return std::nullopt;
}

absl::StatusOr<DataType> ParseBenchType(absl::string_view text) {
  for (DataType type : kBenchTypes) {
    const DataTypeInfo& info = Info(type);
    if (absl::EqualsIgnoreCase(text, info.bench_name) ||
        (type <= kF16 && absl::EqualsIgnoreCase(text, info.letters))) {
      return type;
    }
  }
  std::string message = absl::StrCat("unknown type '", text, "'; the types are");
  for (DataType type : kBenchTypes) absl::StrAppend(&message, " ", Info(type).bench_name);
  return absl::InvalidArgumentError(message);
}

}  // namespace gemmlogic
