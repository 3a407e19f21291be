#include "tuning/global_indices.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/status_macros.h"
#include "notes.h"

namespace gemmlogic::analysis {

absl::StatusOr<GlobalIndices> GlobalIndices::Of(const Library& library, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, library.Tables());
  GlobalIndices indices;
  for (const Table& table : tables) {
    const Target* target = FindTarget(table.hardware().architecture);
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      const auto [place, is_new] =
          indices.solutions_.try_emplace({target, solution.index()}, solution);
      // Each architecture's build numbers its own copy of the fallback logic.
      if (is_new || (target == nullptr && library.installed())) continue;
      return absl::FailedPreconditionError(absl::StrCat(
          Identity(place->second), " and ", Identity(solution), " both have the index ",
          solution.index(), ": ",
          library.installed()
              ? "are they from different builds?"
              : "a tuning file's indices are given by hipBLASLt's build, so name the installed "
                "library and not its logic"));
    }
  }
  if (!library.installed()) {
    AddNote(notes,
            "this is logic, not an installed library: its indices are SolutionIndex as written, "
            "which a build renumbers");
  }
  return indices;
}

std::optional<Solution> GlobalIndices::Find(const Target& target, int64_t index) const {
  for (const Target* key : {&target, static_cast<const Target*>(nullptr)}) {
    const auto found = solutions_.find({key, index});
    if (found != solutions_.end()) return found->second;
  }
  return std::nullopt;
}

}  // namespace gemmlogic::analysis
