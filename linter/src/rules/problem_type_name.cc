#include "rule.h"
#include "type_name.h"

namespace gemmlogic::lint {
namespace {

void CheckProblemTypeName(const CheckedFile& file, Reporter& reporter) {
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  if (!type) return;
  const Node written = file.logic.sections.problem_type;
  for (const auto& [key, message] : Contradictions(TypePart(file.name), *type, file.legacy())) {
    const Node value = written[key.info().name];
    reporter.Report({.at = (value.present() ? value : written).position(),
                     .topic = key.info().name,
                     .value = value.ToCanonical(),
                     .message = absl::StrCat("the file's name ", message)});
  }
}

}  // namespace

extern const Rule kProblemTypeName = {
    .info =
        {
            .name = "problem-type-name",
            .severity = Severity::kWarning,
            .what = "The file's name spells another problem type than its header.",
            .why = "Only the header counts, so the file serves other problems than its name "
                   "promises, and tools that merge by name mix the two. `UserArgs` is not checked: "
                   "it decides nothing about what is served.",
            .example = "# aquavanjaram_Cijk_Ailk_Bjlk_HHS_BH_Bias_HAS_SAV.yaml, with no SAB\n"
                       "UseScaleAB: Scalar",
            .fix = "Mend the ProblemType if the name is right; otherwise rename the file.",
        },
    .check_file = CheckProblemTypeName,
};

}  // namespace gemmlogic::lint
