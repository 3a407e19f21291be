#include "output/wording.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace gemmlogic::lint {

std::string Repeats(const Finding& finding) {
  // The lines of so many repeats are listed.
  constexpr size_t kRepeatsListed = 3;
  const size_t count = finding.occurrences.size();
  if (count == 1) return "";
  std::string text = absl::StrCat(" (", count, " times; also at line", count > 2 ? "s " : " ");
  for (size_t i = 1; i < std::min(count, kRepeatsListed + 1); ++i) {
    absl::StrAppend(&text, i == 1 ? "" : ", ", finding.occurrences[i].position.line);
  }
  return text + (count > kRepeatsListed + 1 ? ", ...)" : ")");
}

}  // namespace gemmlogic::lint
