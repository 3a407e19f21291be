#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// What decides which problems a kernel is given.
constexpr Key kDecisive[] = {"DataType",   "DataTypeA",  "DataTypeB",    "DestDataType",
                             "TransposeA", "TransposeB", "F32XdlMathOp", "GroupedGemm",
                             "Sparse",     "UseBias",    "UseE",         "Gradient",
                             "UseScaleAB"};

void CheckProblemTypeCopy(const CheckedFile& file, Section section, Member member,
                          Reporter& reporter) {
  if (section != Section::kSolution || member.key() != Key("ProblemType")) return;
  const ParameterSet copy(member.value(), nullptr);
  const ParameterSet original(file.logic.sections.problem_type, nullptr);
  for (const Key key : kDecisive) {
    const Node here = copy[key];
    const Node there = original[key];
    // A number and a name may be two spellings of one value.
    const bool comparable = here.has_value() && there.has_value() &&
                            here.integer().has_value() == there.integer().has_value();
    if (!comparable || here.ToCanonical() == there.ToCanonical()) continue;
    reporter.Report({.at = here.position(),
                     .topic = key.info().name,
                     .value = here.ToCanonical(),
                     .message = absl::StrCat(key.info().name, " is ", AsYaml(here), " here, but ",
                                             AsYaml(there), " in the file's ProblemType")});
  }
}

}  // namespace

extern const Rule kProblemTypeCopy = {
    .info =
        {
            .name = "problem-type-copy",
            .severity = Severity::kWarning,
            .what = "A solution's own ProblemType contradicts the file's.",
            .why =
                "The build overwrites the copy. A difference shows that the solution was tuned for "
                "another GEMM and pasted here, or that an edit missed the file's own ProblemType.",
            .example = "ProblemType: {TransposeA: true}\n"
                       "Solutions:\n"
                       "- ProblemType: {TransposeA: false}",
            .fix = "Check that the solution belongs in this file, then update or remove the copy.",
        },
    .check_member = CheckProblemTypeCopy,
};

}  // namespace gemmlogic::lint
