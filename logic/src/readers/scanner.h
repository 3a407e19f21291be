// The entry point of the scanner, which scanner.cc describes.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/internal/file_text.h"

namespace gemmlogic {

// Parses `text` with the scanner. The result is empty if yaml-cpp has to judge the text. It has a
// fault only for a limit on size, which yaml-cpp would reach too, but a minute later. If `source`
// is not null, it holds the text, and is trimmed on the way.
std::optional<ParsedText> TryScanner(absl::string_view text, const FileText* source = nullptr);

}  // namespace gemmlogic
