// Narrows the settings of installed solutions to what their library states.
#pragma once

#include "absl/status/status.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::installed {

// Makes each solution's settings exactly the parameters that are known of it. The reader gives a
// solution the settings that differ from the baseline, and takes a parameter that is not written to
// have its default; but of an installed solution such a parameter is unknown. It is an error if the
// file then has more than limits::kParameters settings.
absl::Status KeepKnownSettings(LogicFile& file);

}  // namespace gemmlogic::installed
