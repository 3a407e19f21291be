// What the reader of JSON Lines shares with that of a model's configuration.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::analysis {

// Returns whether JSON text has a key that a shape would have. Programs log other things in JSON
// too.
bool MentionsShape(absl::string_view text);

// Returns the error for text that is no JSON, given the message of the parser's exception.
absl::Status NotJson(absl::string_view what);

}  // namespace gemmlogic::analysis
