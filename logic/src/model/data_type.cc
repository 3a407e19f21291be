#include "gemmlogic/logic/data_type.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/enum_set.h"
#include "gemmlogic/internal/gemm_types.h"

namespace gemmlogic {

using enum DataType;

namespace {

constexpr uint16_t kPlainMatrix = DataTypeInfo::kMatrix;
constexpr uint16_t kBlasReal = DataTypeInfo::kMatrix | DataTypeInfo::kBlasLetter;
constexpr uint16_t kBlasComplex = kBlasReal | DataTypeInfo::kComplex;
constexpr uint16_t kIntegerMatrix = DataTypeInfo::kMatrix | DataTypeInfo::kInteger;
constexpr uint16_t kNarrowMatrix = DataTypeInfo::kMatrix | DataTypeInfo::kNarrowFloat;
constexpr uint16_t kNarrowPair = DataTypeInfo::kNarrowFloat;

// A and B may each have any of the `inputs`, and D any of the `outputs`.
struct GemmTypes {
  EnumSet<DataType> inputs;
  DataType compute;
  EnumSet<DataType> outputs;
};

constexpr GemmTypes kGemmTypes[] = {
    {{kF32}, kF32, {kF32}},
    {{kF64}, kF64, {kF64}},
    {{kComplexF32}, kComplexF32, {kComplexF32}},
    {{kComplexF64}, kComplexF64, {kComplexF64}},
    {{kF16}, kF16, {kF16}},
    {{kF16}, kF32, {kF16, kF32, kF8, kF8Fnuz}},
    {{kBf16}, kF32, {kBf16, kF32, kF16}},
    {{kI8}, kI32, {kI8, kI32}},
    {{kI8x4}, kI32, {kI32}},
    {{kI8}, kF32, {kI32, kI8, kF16, kBf16}},
    {{kF8Fnuz, kBf8Fnuz}, kF32, {kF32, kF16, kBf16, kF8Fnuz, kBf8Fnuz}},
    {{kF8, kBf8, kF6, kBf6, kF4}, kF32, {kF32, kF16, kBf16}},
    {{kF8, kBf8}, kF32, {kF8, kBf8}},
    {{kF6, kBf6}, kF32, {kF8, kBf8}},
    {{kF4}, kF32, {kF8}},
};

}  // namespace

// clang-format off
constexpr DataTypeInfo kDataTypes[kDataTypeCount] = {
    // letters Tensile's name      bench name     bits traits         halves             fnuz twin
    {"S",     "Float",              "f32_r",        32, kBlasReal},
    {"D",     "Double",             "f64_r",        64, kBlasReal},
    {"C",     "ComplexFloat",       "f32_c",        64, kBlasComplex},
    {"Z",     "ComplexDouble",      "f64_c",       128, kBlasComplex},
    {"H",     "Half",               "f16_r",        16, kBlasReal},
    {"4xi8",  "Int8x4",             "i8x4_r",       32, DataTypeInfo::kInteger},
    {"I",     "Int32",              "i32_r",        32, kIntegerMatrix},
    {"B",     "BFloat16",           "bf16_r",       16, kPlainMatrix},
    {"I8",    "Int8",               "i8_r",          8, kIntegerMatrix},
    {"I64",   "Int64",              "i64_r",        64, DataTypeInfo::kInteger},
    {"X",     "XFloat32",           "xf32_r",       32},
    {"F8N",   "Float8_fnuz",        "f8_fnuz_r",     8, kNarrowMatrix},
    {"B8N",   "BFloat8_fnuz",       "bf8_fnuz_r",    8, kNarrowMatrix},
    {"F8B8N", "Float8BFloat8_fnuz", "f8bf8_fnuz_r",  8, kNarrowPair,   kF8Fnuz, kBf8Fnuz},
    {"B8F8N", "BFloat8Float8_fnuz", "bf8f8_fnuz_r",  8, kNarrowPair,   kBf8Fnuz, kF8Fnuz},
    {"F8",    "Float8",             "f8_r",          8, kNarrowMatrix, {}, {},            kF8Fnuz},
    {"B8",    "BFloat8",            "bf8_r",         8, kNarrowMatrix, {}, {},            kBf8Fnuz},
    {"F8B8",  "Float8BFloat8",      "f8bf8_r",       8, kNarrowPair,   kF8, kBf8,         kF8Bf8Fnuz},
    {"B8F8",  "BFloat8Float8",      "bf8f8_r",       8, kNarrowPair,   kBf8, kF8,         kBf8F8Fnuz},
    {"F6",    "Float6",             "f6_r",          6, kNarrowMatrix},
    {"B6",    "BFloat6",            "bf6_r",         6, kNarrowMatrix},
    {"F4",    "Float4",             "f4_r",          4, kNarrowMatrix},
    {"E8",    "E8",                 "e8_r",          8},
    {"E5M3",  "E5M3",               "e5m3_r",        8},
};
// clang-format on

bool Is8BitFloat(DataType type) {
  return Info(type).is(DataTypeInfo::kNarrowFloat) && Bits(type) == 8;
}

bool HasGemm(DataType a, DataType b, DataType d, DataType compute) {
  return std::ranges::any_of(kGemmTypes, [&](const GemmTypes& row) {
    return row.inputs.contains(a) && row.inputs.contains(b) && row.compute == compute &&
           row.outputs.contains(d);
  });
}

DataType TypeOfA(DataType type) { return Info(type).half_a.value_or(type); }

DataType TypeOfB(DataType type) { return Info(type).half_b.value_or(type); }

absl::string_view Letters(DataType type, Behavior behavior) {
  if (Is8BitFloat(type) && !behavior.has(Switch::kFnuzTypes)) {
    for (const DataTypeInfo& ocp : kDataTypes) {
      if (ocp.fnuz_twin == type) return ocp.letters;
    }
  }
  return Info(type).letters;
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
  for (int i = 0; i < kDataTypeCount; ++i) {
    const DataTypeInfo& info = kDataTypes[i];
    if (info.is(DataTypeInfo::kMatrix) &&
        (absl::EqualsIgnoreCase(text, info.bench_name) ||
         (info.is(DataTypeInfo::kBlasLetter) && absl::EqualsIgnoreCase(text, info.letters)))) {
      return static_cast<DataType>(i);
    }
  }
  std::string message = absl::StrCat("unknown type '", text, "'; the types are");
  for (const DataTypeInfo& info : kDataTypes) {
    if (info.is(DataTypeInfo::kMatrix)) absl::StrAppend(&message, " ", info.bench_name);
  }
  return absl::InvalidArgumentError(message);
}

}  // namespace gemmlogic
