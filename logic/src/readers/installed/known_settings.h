#pragma once

#include "absl/status/status.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::installed {

// The reader gives a solution the settings that differ from the defaults, and takes a parameter
// that is not written to have its default. Of an installed solution such a parameter is unknown.
// So this makes each solution's settings exactly the parameters that are known of it.
absl::Status KeepKnownSettings(LogicFile& file);

}  // namespace gemmlogic::installed
