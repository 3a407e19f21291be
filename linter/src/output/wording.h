// Phrases that several formats share.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// Returns a count with its noun, such as "1 file" or "2 files".
std::string Counted(uint64_t count, absl::string_view noun);

// Returns a phrase such as " (2 times; also at line 45)", or an empty string for a finding that
// occurs once.
std::string Repeats(const Finding& finding);

}  // namespace gemmlogic::lint
