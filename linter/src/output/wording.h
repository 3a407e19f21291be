// Phrases that several formats share.
#pragma once

#include <string>

#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// Returns a phrase such as " (2 times; also at line 45)", or an empty string for a finding that
// occurs once.
std::string Repeats(const Finding& finding);

}  // namespace gemmlogic::lint
