// Finds the name that a misspelt word was meant to be.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::lint {

// Returns the name that is fewest edits from `word`, or an empty string if all are more than
// `most_edits` away.
absl::string_view Nearest(absl::string_view word, const std::vector<absl::string_view>& names,
                          size_t most_edits);

// Returns "; did you mean X?" for the name of which `word` could be a misspelling, or an empty
// string if there is none.
std::string Suggestion(absl::string_view word, const std::vector<absl::string_view>& names);

}  // namespace gemmlogic::lint
