// Reads the table of a logic file.
#pragma once

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// Fills in the rows of a file that has its header and solutions.
void ReadTable(LogicFile& file);

}  // namespace gemmlogic
