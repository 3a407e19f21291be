// Applies the edits that findings carry.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::lint {

// This is a text after so many edits. If there were none, `text` is empty.
struct EditedText {
  std::string text;
  uint64_t edits = 0;
};

// Returns `text`, which `document` was read from, with the edits of `findings`. It touches nothing
// but the values and members that they point at, and leaves out an edit that lies inside another or
// would lose a comment. It makes none in a text with an anchor, or one whose rows are in doubt.
EditedText ApplyEdits(absl::string_view text, const Document& document,
                      const std::vector<Finding>& findings);

// Replaces a file, which keeps its owner and mode. It is an error if the file is read-only, or no
// longer holds `old_text`.
absl::Status WriteFixed(const std::string& path, absl::string_view old_text,
                        absl::string_view text);

// Returns whether two files differ in nothing but spelling, repeated keys, and the SolutionIndex
// and ISA of solutions, both of which upstream's loader overwrites.
bool SameMeaning(const LogicFile& a, const LogicFile& b);

}  // namespace gemmlogic::lint
