// Whether the numbers in a file's rows can be trusted. This header is not installed.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::editor {

// Returns the first number in a row that may stand for a SolutionIndex and then means another
// solution than it does as a position, or nothing if there is none. That is so if another solution
// has that index, or if the solution at that position has moved up into a gap. Renumbering such a
// file would erase the only sign of what its rows were meant to name.
std::optional<Node> FindDoubtfulRow(const LogicFile& file);

// What to tell the user about such a file.
inline constexpr absl::string_view kRowsByHint =
    "rows name other solutions by SolutionIndex than by position; say which is meant with "
    "`gemmlogic edit --rows-by index|position`";

}  // namespace gemmlogic::editor
