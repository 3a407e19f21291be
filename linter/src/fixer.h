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

// Returns `text` with the edits of `findings`, and touches nothing but the values and members that
// they point at. An edit is left out if it overlaps another, or if the YAML there is laid out in a
// way that would need more.
EditedText ApplyEdits(absl::string_view text, const std::vector<Finding>& findings);

// Returns whether two files differ in nothing but spelling, repeated keys, and the SolutionIndex
// and ISA of solutions, both of which upstream's loader overwrites.
bool SameMeaning(const LogicFile& a, const LogicFile& b);

}  // namespace gemmlogic::lint
