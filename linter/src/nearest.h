#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::lint {

// The name that is fewest edits from `word`, or empty if all are more than `most_edits` away.
absl::string_view Nearest(absl::string_view word, const std::vector<absl::string_view>& names,
                          size_t most_edits);

// "; did you mean X?" for the name of which `word` could be a misspelling, or else empty.
std::string Suggestion(absl::string_view word, const std::vector<absl::string_view>& names);

}  // namespace gemmlogic::lint
