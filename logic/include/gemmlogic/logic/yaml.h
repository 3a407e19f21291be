// YAML text to a Document. Part of gemmlogic::readers.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// The UTF-8 byte order mark, with which a file may start. Columns count from after it.
inline constexpr absl::string_view kByteOrderMark = "\xef\xbb\xbf";

// The result of parsing: a document, or the reason why there is none.
struct ParsedYaml {
  // The document, which is empty if there is a fault. It does not refer to the text.
  Document document;
  // A fault of kind kSyntax if the text is not YAML or passes a limit.
  std::optional<Fault> fault;
};

// Parses any YAML of one document within limits.h: with the scanner if it can, else with yaml-cpp.
ParsedYaml ParseYaml(absl::string_view text);

// Parses with the scanner alone, which takes regular YAML only. The result is empty for text that
// the scanner does not fully understand.
std::optional<Document> ScanYaml(absl::string_view text);

// Parses with yaml-cpp alone, for tests and benchmarks.
ParsedYaml ParseWithYamlCpp(absl::string_view text);

}  // namespace gemmlogic
