// Keeps a list of names in a note short.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"

namespace gemmlogic::analysis {

// Lists the first few names, and says how many more there are: "a, b, c, d, e and 3 more".
inline std::string ListFew(absl::Span<const std::string> names) {
  constexpr size_t kFew = 5;
  return absl::StrCat(
      absl::StrJoin(names.subspan(0, kFew), ", "),
      names.size() > kFew ? absl::StrCat(" and ", names.size() - kFew, " more") : "");
}

}  // namespace gemmlogic::analysis
