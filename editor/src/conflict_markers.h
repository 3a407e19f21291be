// Shows two edits of one text as git shows a conflict.
#pragma once

#include <string>
#include <vector>

#include "gemmlogic/internal/yaml_text.h"

namespace gemmlogic::editor {

// Returns the text with the splices that both lists have. Where they differ, it has the lines of
// both versions between git's markers. Both lists are in the order of the text.
std::string WithConflictMarkers(const YamlText& yaml, const std::vector<Splice>& ours,
                                const std::vector<Splice>& theirs);

}  // namespace gemmlogic::editor
