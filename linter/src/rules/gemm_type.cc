#include <algorithm>
#include <initializer_list>

#include "rule.h"

namespace gemmlogic::lint {
namespace {

using enum DataType;

bool In(DataType type, std::initializer_list<DataType> types) {
  return std::ranges::count(types, type) != 0;
}

bool SupportsPair(DataType a, DataType b, DataType d) {
  const auto both = [&](std::initializer_list<DataType> types) {
    return In(a, types) && In(b, types);
  };
  if (both({kF16})) return In(d, {kF16, kF32, kF8, kF8Fnuz});
  if (both({kBf16})) return In(d, {kBf16, kF32, kF16});
  if (both({kI8})) return In(d, {kI32, kI8, kF16, kBf16});
  if (both({kF8Fnuz, kBf8Fnuz})) return In(d, {kF32, kF16, kBf16, kF8Fnuz, kBf8Fnuz});
  if (both({kF8, kBf8}) || both({kF6, kBf6})) return In(d, {kF32, kF16, kBf16, kF8, kBf8});
  if (both({kF4}) && d == kF8) return true;
  return both({kF8, kBf8, kF6, kBf6, kF4}) && In(d, {kF32, kF16, kBf16});
}

bool IsSupported(const ProblemType& type) {
  const DataType a = type.input_a;
  if (a == type.input_b && a == type.d && a == type.compute) {
    return In(a, {kF32, kF64, kComplexF32, kComplexF64, kF16});
  }
  if (type.compute == kI32) {
    return a == type.input_b &&
           ((a == kI8 && type.d == kI8) || (In(a, {kI8, kI8x4}) && type.d == kI32));
  }
  return type.compute == kF32 && SupportsPair(a, type.input_b, type.d);
}

void CheckGemmType(const CheckedFile& file, Reporter& reporter) {
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  if (!type || IsSupported(*type)) return;
  reporter.Report(
      {.at = file.logic.sections.problem_type["DataType"].position(),
       .message = absl::StrCat("there is no GEMM of ", Info(type->input_a).bench_name, " x ",
                               Info(type->input_b).bench_name, " to ", Info(type->d).bench_name,
                               " that computes in ", Info(type->compute).bench_name)});
}

}  // namespace

extern const Rule kGemmType = {
    .info =
        {
            .name = "gemm-type",
            .severity = Severity::kError,
            .what = "Upstream has no GEMM for this mix of input, output and compute types.",
            .why = "The build refuses the problem type.",
            .example = "DataType: 4  # f16\n"
                       "DestDataType: 1  # f64",
            .fix = "Check the three type numbers; they have been renumbered between releases.",
            .in_rocblas = false,
        },
    .check_file = CheckGemmType,
};

}  // namespace gemmlogic::lint
