// The entry point of the scanner, which scanner.cc describes.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic {

// Parses `text` with the scanner. The result is empty if yaml-cpp has to judge the text. It has a
// fault only for a limit on size, which yaml-cpp would reach too, but a minute later.
std::optional<ParsedYaml> TryScanner(absl::string_view text);

}  // namespace gemmlogic
