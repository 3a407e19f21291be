#include <algorithm>

#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckLibraryType(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  if (Info(logic.library_type).supported || logic.library_type_name.empty()) return;
  const Position at = logic.sections.library_type.position();
  const bool misspelt = std::ranges::count(logic.faults, at, &Fault::position) != 0;
  if (misspelt || file.left_out()) return;
  reporter.Report(
      {.at = at,
       .value = logic.library_type_name,
       .message = absl::StrCat(logic.library_type_name, " logic cannot be selected from")});
}

}  // namespace

extern const Rule kLibraryType = {
    .info =
        {
            .name = "library-type",
            .severity = Severity::kError,
            .what = "The library type is not one that hipBLASLt ships.",
            .why = "gemmlogic cannot select from it, so `select`, `diff` and `coverage` refuse the "
                   "tree. Files in an `Experimental` folder below the given path are exempt.",
            .example = "LibraryType: Euclidean",
            .fix = "Use a type that hipBLASLt ships, such as Equality or GridBased. For "
                   "hipSPARSELt logic, pass --dialect hipsparselt.",
            .in_rocblas = false,
            .in_hipsparselt = false,
        },
    .check_file = CheckLibraryType,
};

}  // namespace gemmlogic::lint
