#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckBiasWorkspace(const CheckedFile& file, Reporter& reporter) {
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  if (!type || !type->gradient || type->bias == 0 || type->bias_source != BiasSource::kD) return;
  for (const LogicSolution& solution : file.logic.solutions) {
    const int needed = solution.spec.workspace_bias_bytes;
    const int64_t stored = solution["_WorkspaceSizePerElemBias"].integer().value_or(needed);
    if (stored >= needed) continue;
    reporter.Report(
        solution, "_WorkspaceSizePerElemBias",
        absl::StrCat("_WorkspaceSizePerElemBias is ", stored, ", but the bias gradient of D needs ",
                     needed, " bytes an element"));
  }
}

}  // namespace

extern const Rule kBiasWorkspace = {
    .info =
        {
            .name = "bias-workspace",
            .severity = Severity::kWarning,
            .what = "A kernel that reduces a bias gradient from D reserves no workspace for it.",
            .why =
                "The reduction would write to memory that nobody asked for. The build of 2026 "
                "derives "
                "the figure anew, so this harms only older releases and tools that trust the file.",
            .example = "Gradient: true\n"
                       "UseBias: 1\n"
                       "BiasSrc: D\n"
                       "# ...\n"
                       "_WorkspaceSizePerElemBias: 0",
            .fix = "Set it to the size of the compute type.",
            .waivable = true,
        },
    .check_file = CheckBiasWorkspace,
};

}  // namespace gemmlogic::lint
