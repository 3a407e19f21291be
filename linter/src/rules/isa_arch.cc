#include <algorithm>

#include "absl/strings/str_join.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

bool Spells(Node isa, const std::array<int, 3>& version) {
  return isa.size() == 3 && isa.item(0).integer() == version[0] &&
         isa.item(1).integer() == version[1] && isa.item(2).integer() == version[2];
}

void CheckIsaArch(const CheckedFile& file, Reporter& reporter) {
  const Target* target = file.logic.header.target;
  if (target == nullptr) return;
  const std::string expected = absl::StrCat("[", absl::StrJoin(target->isa, ", "), "]");
  // If the folder disagrees too, it is the header that is in doubt.
  const bool trusted =
      file.folders.architecture.empty() || file.folders.architecture == target->name;
  const Edit edit = trusted ? Edit{Edit::Kind::kReplaceValue, expected} : Edit();
  for (const LogicSolution& solution : file.logic.solutions) {
    const Node isa = solution["ISA"];
    if (!isa.is_sequence() || Spells(isa, target->isa)) continue;
    // Classic Tensile's source kernels have none.
    if (file.dialect == Dialect::kRocblas && Spells(isa, {0, 0, 0})) continue;
    const bool exists =
        std::ranges::any_of(Targets(), [&](const Target& other) { return Spells(isa, other.isa); });
    reporter.Report(
        solution, "ISA",
        absl::StrCat("ISA is ", AsYaml(isa), exists ? "" : ", which no target has", ", but ",
                     target->name, " is ", expected),
        exists || file.dialect == Dialect::kRocblas ? Severity::kWarning : Severity::kError,
        IsFromConfig(solution, "ISA") ? Edit() : edit);
  }
}

}  // namespace

extern const Rule kIsaArch = {
    .info =
        {
            .name = "isa-arch",
            .severity = Severity::kError,
            .what = "A solution's ISA is not that of the file's architecture.",
            .why = "The build overwrites it, so that is a warning: the solution was copied from "
                   "another target, and may never have been tuned on this one. An ISA of no target "
                   "at all fails upstream's check, and is an error.",
            .example = "ArchitectureName: gfx90a\n"
                       "# ...\n"
                       "ISA: [9, 0, 8]",
            .fix = "Check that the solution belongs on this target, and write its ISA.",
            .fixable = true,
            .waivable = true,
        },
    .check_file = CheckIsaArch,
};

}  // namespace gemmlogic::lint
