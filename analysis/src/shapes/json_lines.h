// The reader of JSON Lines, and what it shares with that of a model's configuration.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "shapes/line_patterns.h"
#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {

class JsonLines {
 public:
  // Reads the current line. It returns false, and leaves the scan as it is, for a line that is not
  // a shape in JSON.
  bool Read(ShapeScan& scan);

 private:
  LinePatterns patterns_;
};

// Returns whether JSON text has a key that a shape would have. Programs log other things in JSON
// too.
bool MentionsShape(absl::string_view text);

// Returns the error for text that is no JSON, given the message of the parser's exception.
absl::Status NotJson(absl::string_view what);

}  // namespace gemmlogic::analysis
