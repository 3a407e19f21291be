#include <algorithm>

#include "gemmlogic/selector/predicates.h"
#include "rule.h"
#include "tree.h"

namespace gemmlogic::lint {
namespace {

bool HasFallback(const FileSummary& file, const Tree::Files& fallbacks) {
  const Query query = QueryOfType(file);
  return std::ranges::any_of(fallbacks, [&](const FileSummary* other) {
    return Serves(HardwareOf(other->header), query.device) &&
           !AdmitTypeRow(*other->header.problem_type, query);
  });
}

void CheckNoFallback(Tree& tree) {
  Tree::Files fallbacks;
  Tree::Files in_need;
  for (const FileSummary* file : tree.files()) {
    if (!file->selected_from()) continue;
    (Info(file->library_type).answers_any_size ? fallbacks : in_need).push_back(file);
  }
  for (const FileSummary* file : in_need) {
    if (!file->with_siblings || file->header.target == nullptr) continue;
    if (HasFallback(*file, fallbacks)) continue;
    tree.Report(*file, {.at = file->library_type_position,
                        .message = absl::StrCat("on ", Describe(HardwareOf(file->header)), ", ",
                                                Summary(*file->header.problem_type),
                                                " has no logic for sizes that are not listed")});
  }
}

}  // namespace

extern const Rule kNoFallback = {
    .info =
        {
            .name = "no-fallback",
            .severity = Severity::kWarning,
            .what = "A problem type has only Equality or Range logic.",
            .why = "Every size that is not listed then gets no solution at all. It is checked "
                   "where the run takes in the folders beside the file's own, and only against the "
                   "files of that run. Logic whose PerfMetric hipBLASLt does not ask for is no "
                   "fallback, and needs none.",
            .example =
                "# gfx1201/Equality/gfx1201_Cijk_Ailk_Bljk_SB.yaml, and no GridBased logic for f32",
            .fix = "Add GridBased or Prediction logic for this type.",
            .in_rocblas = false,
        },
    .check_tree = CheckNoFallback,
};

}  // namespace gemmlogic::lint
