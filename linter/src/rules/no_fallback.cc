#include <algorithm>
#include <map>

#include "gemmlogic/selector/predicates.h"
#include "rule.h"
#include "served_devices.h"
#include "tree.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

bool AnswersOnlyListedSizes(const FileSummary& file) {
  return file.library_type == LibraryType::kEquality || file.library_type == LibraryType::kRange;
}

bool HasFallback(const FileSummary& file, const Tree::Files& fallbacks) {
  Query query(Problem(), ServedDevices(file.header).front(), Behavior());
  query.needs = *file.header.problem_type;
  query.c_type = query.needs.d;
  const auto accepts = [&](const FileSummary* other) {
    return !CheckTypeRow(*other->header.problem_type, query) &&
           Serves(HardwareOf(other->header), query.device);
  };
  if (std::ranges::any_of(fallbacks, accepts)) return true;
  if (!query.needs.xf32) return false;
  query.needs.xf32 = false;  // Selection tries again in plain f32.
  return std::ranges::any_of(fallbacks, accepts);
}

void CheckNoFallback(Tree& tree) {
  std::map<const Target*, Tree::Files> fallbacks;  // Null has the logic for every target.
  for (const FileSummary* file : tree.files()) {
    if (file->merge_key && !AnswersOnlyListedSizes(*file))
      fallbacks[file->header.target].push_back(file);
  }
  for (const FileSummary* file : tree.files()) {
    const Target* target = file->header.target;
    if (!file->merge_key || !AnswersOnlyListedSizes(*file) || !file->with_siblings ||
        target == nullptr)
      continue;
    if (HasFallback(*file, fallbacks[target]) || HasFallback(*file, fallbacks[nullptr])) continue;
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
                   "files of that run.",
            .example =
                "# gfx1201/Equality/gfx1201_Cijk_Ailk_Bljk_SB.yaml, and no GridBased logic for f32",
            .fix = "Add GridBased or Prediction logic for this type.",
            .in_rocblas = false,
        },
    .check_tree = CheckNoFallback,
};

}  // namespace gemmlogic::lint
