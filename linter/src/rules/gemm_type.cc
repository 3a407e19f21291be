#include <algorithm>

#include "gemmlogic/internal/gemm_types.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckGemmType(const CheckedFile& file, Reporter& reporter) {
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  if (!type || HasGemm(type->input_a, type->input_b, type->d, type->compute)) return;
  // Another library's kernels may compute whatever they like.
  const auto is_host = [](const LogicSolution& solution) -> bool { return solution.spec.host; };
  const std::vector<LogicSolution>& solutions = file.logic.solutions;
  if (!solutions.empty() && std::ranges::all_of(solutions, is_host)) return;
  reporter.Report(
      {.at = file.logic.sections.problem_type["DataType"].position(),
       .value = absl::StrCat(Info(type->input_a).letters, " ", Info(type->input_b).letters, " ",
                             Info(type->d).letters, " ", Info(type->compute).letters),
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
