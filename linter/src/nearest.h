#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::lint {

// "; did you mean X?" for the name of which `word` could be a misspelling, or else empty.
std::string Suggestion(absl::string_view word, const std::vector<absl::string_view>& names);

}  // namespace gemmlogic::lint
