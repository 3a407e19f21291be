#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckActivationType(const CheckedFile& file, Reporter& reporter) {
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  const Node written = file.logic.sections.problem_type;
  if (!type || type->activation != ActivationSet::kNone || !IsOn(written["Activation"])) return;
  const Node set = written["ActivationType"];
  reporter.Report({.at = (set.present() ? set : written["Activation"]).position(),
                   .value = set.ToCanonical(),
                   .message = absl::StrCat("Activation is on, but ActivationType is ", AsYaml(set),
                                           ", so the kernels have no activation")});
}

}  // namespace

extern const Rule kActivationType = {
    .info =
        {
            .name = "activation-type",
            .severity = Severity::kError,
            .what = "A problem type has `Activation: true`, but no ActivationType that names a set "
                    "of them.",
            .why = "Upstream then builds the kernels without activations, and a problem that has "
                   "one gets no solution from the file. It takes any other type than "
                   "`hipblaslt_all` and `all` for none.",
            .example = "ProblemType:\n"
                       "  Activation: true\n"
                       "  Batched: true",
            .fix = "Add ActivationType: hipblaslt_all, or turn Activation off.",
            .in_rocblas = false,
        },
    .check_file = CheckActivationType,
};

}  // namespace gemmlogic::lint
