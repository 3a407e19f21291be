// Text for JSON. nlohmann-json is slow to compile, so it stays behind this.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace gemmlogic::lint {

// A JSON string, quotes included, which is also a YAML one.
std::string JsonString(absl::string_view text);
// With U+FFFD for the bytes that are not UTF-8.
std::string AsUtf8(absl::string_view text);

}  // namespace gemmlogic::lint
