#include "shapes/field_values.h"

#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::analysis {
namespace {

template <typename T>
struct Spelling {
  T value;
  absl::string_view name;
  absl::string_view others;  // Separated by blanks.
};

constexpr Spelling<bool> kBooleans[] = {
    {true, "true", "1 yes y on 1.0"},
    {false, "false", "0 no n off 0.0"},
};

constexpr Spelling<ComputeType> kComputeTypes[] = {
    {ComputeType::kF32, "f32_r", "s c_f32_r f32 fp32 float32 float f32_c c"},
    {ComputeType::kXf32, "xf32_r", "x c_xf32_r xf32 tf32"},
    {ComputeType::kF64, "f64_r", "d c_f64_r f64 fp64 float64 double f64_c z"},
    {ComputeType::kI32, "i32_r", "i c_i32_r i32 int32"},
    {ComputeType::kF16, "f16_r", "h c_f16_r f16 fp16 float16 half"},
    {ComputeType::kF32F16, "f32_f16_r", "c_f32_fast_f16_r"},
    {ComputeType::kF32Bf16, "f32_bf16_r", "c_f32_fast_bf16_r"},
    {ComputeType::kF32F8, "f32_f8_r", "c_f32_fast_f8_r"},
    {ComputeType::kF32Bf8, "f32_bf8_r", "c_f32_fast_bf8_r"},
    {ComputeType::kF32F8Bf8, "f32_f8bf8_r", "c_f32_fast_f8bf8_r"},
    {ComputeType::kF32Bf8F8, "f32_bf8f8_r", "c_f32_fast_bf8f8_r"},
    {ComputeType::kF32F8Fnuz, "f32_f8_fnuz_r", "c_f32_fast_f8_fnuz_r"},
    {ComputeType::kF32Bf8Fnuz, "f32_bf8_fnuz_r", "c_f32_fast_bf8_fnuz_r"},
    {ComputeType::kF32F8Bf8Fnuz, "f32_f8bf8_fnuz_r", "c_f32_fast_f8bf8_fnuz_r"},
    {ComputeType::kF32Bf8F8Fnuz, "f32_bf8f8_fnuz_r", "c_f32_fast_bf8f8_fnuz_r"},
};

// Beyond ParseBenchType()'s.
constexpr Spelling<DataType> kOtherTypeNames[] = {
    {DataType::kF32, "f32", "fp32 float32 float"},
    {DataType::kF64, "f64", "fp64 float64 double"},
    {DataType::kF16, "f16", "fp16 float16 half"},
    {DataType::kBf16, "bf16", "bfloat16"},
    {DataType::kI8, "i8", "int8"},
    {DataType::kI32, "i32", "int32"},
    {DataType::kF8, "f8", "fp8 float8_e4m3fn"},
    {DataType::kBf8, "bf8", "float8_e5m2"},
    {DataType::kF8Fnuz, "f8_fnuz", "fp8_fnuz float8_e4m3fnuz"},
    {DataType::kBf8Fnuz, "bf8_fnuz", "float8_e5m2fnuz"},
    {DataType::kF4, "f4", "fp4 float4_e2m1fn_x2"},
    {DataType::kComplexF32, "complex64", "complex<float>"},
    {DataType::kComplexF64, "complex128", "complex<double>"},
};

constexpr Spelling<Transpose> kTransposes[] = {
    {Transpose::kNone, "N", "false no 0"},
    {Transpose::kTranspose, "T", "true yes 1"},
    {Transpose::kConjugate, "C", ""},
};

constexpr Spelling<BiasSource> kBiasSources[] = {
    {BiasSource::kA, "a", ""},
    {BiasSource::kB, "b", ""},
    {BiasSource::kC, "c", ""},
    {BiasSource::kD, "d", ""},
};

constexpr Spelling<Activation> kActivations[] = {
    {Activation::kNone, "none", ""},   {Activation::kRelu, "relu", ""},
    {Activation::kGelu, "gelu", ""},   {Activation::kSwish, "swish", "silu"},
    {Activation::kClamp, "clamp", ""}, {Activation::kSigmoid, "sigmoid", ""},
};

// 1001 is mode 3 with its scales stored in another order.
constexpr Spelling<ScaleMode> kScaleModes[] = {
    {ScaleMode::kNone, "0", "none false"}, {ScaleMode::kScalar, "s", "1 scalar true"},
    {ScaleMode::kVector, "v", "2 vector"}, {ScaleMode::kBlock32E8, "3", "1001"},
    {ScaleMode::kBlock16E8, "4", ""},      {ScaleMode::kBlock32F8, "5", ""},
    {ScaleMode::kBlock16F8, "6", ""},      {ScaleMode::kBlock32E5m3, "7", ""},
    {ScaleMode::kBlock16E5m3, "8", ""},
};

constexpr Spelling<Convention> kConventions[] = {
    {Convention::kBlas, "blas", "hipblaslt"},
    {Convention::kTorch, "torch", "pytorch"},
};

template <typename T, size_t N>
absl::Status ParseSpelling(const Spelling<T> (&spellings)[N], absl::string_view text, T& value) {
  for (const Spelling<T>& spelling : spellings) {
    bool matches = absl::EqualsIgnoreCase(spelling.name, text);
    for (absl::string_view other : absl::StrSplit(spelling.others, ' ', absl::SkipEmpty())) {
      matches = matches || absl::EqualsIgnoreCase(other, text);
    }
    if (matches) {
      value = spelling.value;
      return absl::OkStatus();
    }
  }
  std::vector<absl::string_view> names;
  for (const Spelling<T>& spelling : spellings) names.push_back(spelling.name);
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(text), " is not one of ", absl::StrJoin(names, ", ")));
}

template <typename T, size_t N>
absl::string_view NameIn(const Spelling<T> (&spellings)[N], T value) {
  for (const Spelling<T>& spelling : spellings) {
    if (spelling.value == value) return spelling.name;
  }
  return "?";
}

template <typename T>
absl::Status ParseInteger(absl::string_view text, T& value) {
  // Data frames write whole numbers as "4096.0".
  if (absl::SimpleAtoi(absl::StripSuffix(text, ".0"), &value)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(text), " is not a whole number", std::numeric_limits<T>::is_signed ? "" : " from 0",
      " up to ", std::numeric_limits<T>::max(), ", written in digits"));
}

}  // namespace

absl::Status Parse(absl::string_view text, bool& value) {
  return ParseSpelling(kBooleans, text, value);
}
absl::Status Parse(absl::string_view text, int32_t& value) { return ParseInteger(text, value); }
absl::Status Parse(absl::string_view text, int64_t& value) { return ParseInteger(text, value); }
absl::Status Parse(absl::string_view text, uint64_t& value) { return ParseInteger(text, value); }
absl::Status Parse(absl::string_view text, std::optional<int64_t>& value) {
  return ParseInteger(text, value.emplace());
}

absl::Status Parse(absl::string_view text, double& value) {
  if (absl::SimpleAtod(text, &value) && std::isfinite(value)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " is not a finite number"));
}

absl::Status Parse(absl::string_view text, DataType& value) {
  const absl::StatusOr<DataType> type = ParseBenchType(text);
  if (type.ok()) {
    value = *type;
    return absl::OkStatus();
  }
  const absl::string_view bare = absl::StripPrefix(absl::StripPrefix(text, "torch."), "c10::");
  return ParseSpelling(kOtherTypeNames, bare, value).ok() ? absl::OkStatus() : type.status();
}

absl::Status Parse(absl::string_view text, std::optional<DataType>& value) {
  // What the benchmark's help, its logger and TunableOp call a type that is not set.
  for (absl::string_view unset : {"default", "invalid", "none"}) {
    if (absl::EqualsIgnoreCase(text, unset)) {
      value.reset();
      return absl::OkStatus();
    }
  }
  return Parse(text, value.emplace());
}

absl::Status Parse(absl::string_view text, ComputeType& value) {
  return ParseSpelling(kComputeTypes, text, value);
}
absl::Status Parse(absl::string_view text, Transpose& value) {
  return ParseSpelling(kTransposes, text, value);
}
absl::Status Parse(absl::string_view text, BiasSource& value) {
  return ParseSpelling(kBiasSources, text, value);
}
absl::Status Parse(absl::string_view text, Activation& value) {
  return ParseSpelling(kActivations, text, value);
}
absl::Status Parse(absl::string_view text, ScaleMode& value) {
  return ParseSpelling(kScaleModes, text, value);
}
absl::Status Parse(absl::string_view text, Convention& value) {
  return ParseSpelling(kConventions, text, value);
}

absl::string_view BenchName(DataType value) { return Info(value).bench_name; }
absl::string_view BenchName(ComputeType value) { return NameIn(kComputeTypes, value); }
absl::string_view BenchName(Transpose value) { return NameIn(kTransposes, value); }
absl::string_view BenchName(BiasSource value) { return NameIn(kBiasSources, value); }
absl::string_view BenchName(Activation value) { return NameIn(kActivations, value); }
absl::string_view BenchName(ScaleMode value) { return NameIn(kScaleModes, value); }

std::string Folded(absl::string_view name) {
  std::string folded;
  for (const char c : name) {
    if (absl::ascii_isalnum(c)) folded += absl::ascii_tolower(c);
  }
  return folded;
}

}  // namespace gemmlogic::analysis
