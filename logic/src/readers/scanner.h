#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic {

// Nothing if yaml-cpp has to judge the text. A fault only for a limit on size, which yaml-cpp would
// reach too, but a minute later.
std::optional<ParsedYaml> TryScanner(absl::string_view text);

}  // namespace gemmlogic
