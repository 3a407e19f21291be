#include <algorithm>

#include "absl/strings/match.h"
#include "gemmlogic/internal/stepping.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

// Returns whether `name` is a family that stands for one stepping of a target, as gfx1250v0 does.
// Such a name goes on from the target's own, and is that of a folder and of a schedule alike.
bool IsStepping(absl::string_view name) {
  return std::ranges::any_of(Targets(), [&](const Target& target) {
    return target.family == name && absl::StartsWith(name, target.name);
  });
}

void CheckArchFolder(const CheckedFile& file, Reporter& reporter) {
  const Folders& folders = file.folders;
  const Sections& sections = file.logic.sections;
  if (file.logic.header.target == nullptr) return;
  const Target* target = BaseOf(file.logic.header.target);
  const bool wrong_architecture =
      !folders.architecture.empty() && folders.architecture != target->name;
  if (wrong_architecture || (!folders.family.empty() && folders.family != target->family)) {
    return reporter.Report(
        {.at = sections.architecture.position(),
         .value = std::string(target->name),
         .message = absl::StrCat("the architecture is ", target->name, ", but the folder is for ",
                                 wrong_architecture ? folders.architecture : folders.family)});
  }
  const absl::string_view schedule = sections.schedule.text();
  const absl::string_view stepping = IsStepping(folders.family) ? folders.family : schedule;
  if (folders.any() && folders.family != schedule && IsStepping(stepping)) {
    reporter.Report(
        {.at = sections.schedule.position(),
         .topic = "ScheduleName",
         .value = std::string(schedule),
         .message = absl::StrCat("the schedule ", stepping,
                                 " belongs in the folder of that name, and no other does")});
  }
}

}  // namespace

extern const Rule kArchFolder = {
    .info =
        {
            .name = "arch-folder",
            .severity = Severity::kError,
            .what = "The file's architecture is not that of its folder.",
            .why = "Only the header counts, so the kernels are built for another GPU, and the one "
                   "that the folder names goes without.",
            .example = "# aquavanjaram/gfx941/GridBased/a.yaml\n"
                       "- gfx942",
            .fix = "Mend the header, or move the file.",
        },
    .check_file = CheckArchFolder,
};

}  // namespace gemmlogic::lint
