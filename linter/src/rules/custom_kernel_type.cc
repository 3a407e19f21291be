#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "gemmlogic/internal/problem_type_reader.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// In these fields a kernel has to agree with its file.
constexpr absl::string_view kOperandFields[] = {
    "TransposeA", "TransposeB",   "ComplexConjugateA", "ComplexConjugateB", "DataTypeA",
    "DataTypeB",  "MacDataTypeA", "MacDataTypeB",      "DestDataType",      "ComputeDataType"};

// A difference is a field, with the kernel's value for it and the words for what is wrong.
struct Difference {
  std::string field;
  std::string value;
  std::string words;
};

// A kernel may have more epilogues than its file promises.
std::vector<absl::string_view> MissingEpilogues(const ProblemType& promised, const ProblemType& own,
                                                Node block) {
  std::vector<absl::string_view> missing;
  if ((promised.bias & ~own.bias) != 0) missing.emplace_back("UseBias");
  // The build gives the kernel the file's ActivationType.
  if (promised.activation != ActivationSet::kNone && !IsOn(block["Activation"]))
    missing.emplace_back("Activation");
  if (promised.scale_ab != ScaleAB::kNone && promised.scale_ab != own.scale_ab)
    missing.emplace_back("UseScaleAB");
  if (promised.scale_cd && !own.scale_cd) missing.emplace_back("UseScaleCD");
  if ((promised.scale_alpha_vec & ~own.scale_alpha_vec) != 0)
    missing.emplace_back("UseScaleAlphaVec");
  if (promised.use_e && !IsOn(block["UseE"])) missing.emplace_back("UseE");
  if (promised.gradient && !own.gradient) missing.emplace_back("Gradient");
  if (promised.amax_d && !own.amax_d) missing.emplace_back("OutputAmaxD");
  return missing;
}

std::vector<Difference> Differences(const CheckedFile& file, Node block) {
  // A kernel of version 4 calls a fnuz type by the name that later versions have for OCP's.
  const Behavior behavior =
      file.legacy() ? file.behavior.With(Switch::kFnuzTypes, false) : file.behavior;
  std::vector<Fault> faults;
  const ProblemType promised = *ReadProblemType(file.logic.sections.problem_type, behavior, faults);
  const std::optional<ProblemType> own = ReadProblemType(block, behavior, faults);
  if (!own) return {{"ProblemType", "", absl::StrCat("cannot be read: ", faults.front().message)}};
  std::vector<Difference> differences;
  const std::vector<Parameter> here = Fields(promised);
  const std::vector<Parameter> there = Fields(*own);
  const std::vector<absl::string_view> missing = MissingEpilogues(promised, *own, block);
  for (size_t i = 0; i < here.size(); ++i) {
    if (here[i] == there[i] || std::ranges::count(kOperandFields, here[i].name) == 0) continue;
    differences.push_back({here[i].name, there[i].value,
                           absl::StrCat("has ", here[i].name, " ", there[i].value,
                                        ", but the file has ", here[i].value)});
  }
  for (const absl::string_view field : missing) {
    differences.push_back(
        {std::string(field), "", absl::StrCat("lacks the ", field, " that the file promises")});
  }
  return differences;
}

void CheckCustomKernelType(const CheckedFile& file, Reporter& reporter) {
  if (!file.logic.header.problem_type) return;
  std::map<const KernelSource*, std::vector<Difference>> judged;
  for (const LogicSolution& solution : file.logic.solutions) {
    if (solution.source == nullptr) continue;
    const Node block = solution.source->config()["ProblemType"];
    if (block.members().size == 0) continue;
    const auto [known, is_new] = judged.try_emplace(solution.source);
    if (is_new) known->second = Differences(file, block);
    for (const Difference& difference : known->second) {
      reporter.Report({.at = KernelFieldPosition(solution, "name"),
                       .solution = &solution,
                       .topic = difference.field,
                       .value = difference.value,
                       .message = absl::StrCat("the ProblemType of ", solution.source->path, " ",
                                               difference.words)});
    }
  }
}

}  // namespace

extern const Rule kCustomKernelType = {
    .info =
        {
            .name = "custom-kernel-type",
            .severity = Severity::kError,
            .what = "A handwritten kernel's own ProblemType has other types or transposes than its "
                    "file, or lacks an epilogue that the file promises.",
            .why = "Selection goes by the file, so the kernel is given problems that it computes "
                   "wrongly. This is checked only with `--kernels`. A kernel without a ProblemType "
                   "in its `custom.config` claims nothing.",
            .example = "ProblemType: {UseBias: 1, ...}\n"
                       "# ...\n"
                       "CustomKernelName: Custom_MT128x128x32  # its source has no UseBias",
            .fix = "Move the solution to a file of the kernel's own problem type, or correct the "
                   "kernel's.",
            .waivable = true,
            .in_rocblas = false,
        },
    .check_file = CheckCustomKernelType,
};

}  // namespace gemmlogic::lint
