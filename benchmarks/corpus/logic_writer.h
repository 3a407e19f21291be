// Writes the text of a generated logic file.
#pragma once

#include <string>

#include "plan.h"

namespace gemmlogic::corpus {

// Returns a logic file in the mapping layout. With `retune`, one of its solutions has another
// WorkGroupMapping and a few of its rows have exchanged solutions; nothing else differs.
std::string WriteLogic(const FilePlan& file, bool retune);

}  // namespace gemmlogic::corpus
