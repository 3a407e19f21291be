// Finds what upstream's build refuses in YAML that gemmlogic reads. The build parses with libyaml,
// which is stricter than yaml-cpp.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::lint {

// Returns the first place at which the build would stop in `text`, or nothing if it reads all of it
// as one document. A line break of Unicode's own is a fault too, since yaml-cpp does not take it
// for one.
std::optional<Fault> StrictFault(absl::string_view text);

// Returns the same, many times faster, for a text that ScanYaml() has taken.
std::optional<Fault> StrictFaultOfRegularYaml(absl::string_view text);

}  // namespace gemmlogic::lint
