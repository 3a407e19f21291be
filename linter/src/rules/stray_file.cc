#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/yaml.h"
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

// Looks for the first item of the list layout, or for a key of the other at the top level.
bool IsLogic(absl::string_view start) {
  absl::ConsumePrefix(&start, kByteOrderMark);
  bool first = true;
  for (const absl::string_view line : absl::StrSplit(start, '\n')) {
    const absl::string_view content = absl::StripAsciiWhitespace(line);
    if (content.empty() || content[0] == '#' || content[0] == '%' ||
        absl::StartsWith(content, "---"))
      continue;
    if (first && content[0] == '-') return absl::StrContains(content, "MinimumRequiredVersion:");
    if (absl::StartsWith(line, "ArchitectureName: ")) return true;
    first = false;
  }
  return false;
}

// Returns whether a source tree may have a file of this name in any folder.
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
