// YAML text to a Document. Part of gemmlogic::readers.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// A file may start with it. Columns count from after it.
inline constexpr absl::string_view kByteOrderMark = "\xef\xbb\xbf";

struct ParsedYaml {
  Document document;           // Empty if there is a fault. It does not refer to the text.
  std::optional<Fault> fault;  // Of kind kSyntax.
};

// Takes any YAML of one document within limits.h: with the scanner if it can, else with yaml-cpp.
ParsedYaml ParseYaml(absl::string_view text);

// The two paths by themselves, for tests and benchmarks. The scanner gives nothing for text that
// it does not fully understand.
std::optional<Document> ScanYaml(absl::string_view text);
ParsedYaml ParseWithYamlCpp(absl::string_view text);

}  // namespace gemmlogic
