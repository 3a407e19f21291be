#include <algorithm>

#include "absl/strings/match.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

bool IsLeftover(absl::string_view name) {
  constexpr absl::string_view kEndings[] = {"~",    "#",    ".swp", ".swo", ".orig",
                                            ".rej", ".bak", ".tmp", ".old", ".save"};
  return absl::StartsWith(name, ".#") || std::ranges::any_of(kEndings, [&](absl::string_view end) {
           return absl::EndsWith(name, end);
         });
}

bool IsLogic(absl::string_view start) {
  constexpr size_t kFirstItemBytes = 64;
  return absl::StrContains(start.substr(0, kFirstItemBytes), "- {MinimumRequiredVersion:") ||
         (absl::StrContains(start, "ArchitectureName: ") &&
          absl::StrContains(start, "\nDeviceNames:"));
}

// What a source tree has in any folder.
bool IsHousekeeping(absl::string_view name) {
  return absl::StartsWith(name, ".git") || name == ".gemmlogic.yaml" || name == "CMakeLists.txt" ||
         absl::StartsWith(name, "README") || absl::StartsWith(name, "LICENSE") ||
         absl::EndsWith(name, ".md");
}

void CheckStrayFile(const OtherFile& file, Reporter& reporter) {
  if (IsHousekeeping(file.name)) return;
  const bool hidden = absl::StartsWith(file.name, ".");
  const bool named_as_logic =
      absl::StrContains(file.name, ".yaml") ||
      (absl::StrContains(file.name, "_Cijk_") && !absl::EndsWith(file.name, ".s"));
  if (IsLogic(file.start) && !IsLeftover(file.name) && !hidden) {
    reporter.Report({.message = "this logic is never built, since its name does not end in .yaml"});
  } else if (IsLeftover(file.name) || file.folders.library_type || IsLogic(file.start) ||
             (named_as_logic && (file.folders.any() || !hidden))) {
    reporter.Report(
        {.message = "this file is no part of the logic", .at_most = Severity::kWarning});
  }
}

}  // namespace

extern const Rule kStrayFile = {
    .info =
        {
            .name = "stray-file",
            .severity = Severity::kError,
            .what = "A file in the logic tree is not read by the build.",
            .why = "Logic that is saved without `.yaml` is left out without a word. What an editor "
                   "or a merge has left behind is a warning.",
            .example = "# Equality/aquavanjaram_Cijk_Ailk_Bljk_HHS_BH\n"
                       "# Equality/aquavanjaram_Cijk_Ailk_Bljk_HHS_BH.yaml.orig",
            .fix = "Give it the extension .yaml if it is meant to ship; otherwise delete it.",
        },
    .check_other_file = CheckStrayFile,
};

}  // namespace gemmlogic::lint
