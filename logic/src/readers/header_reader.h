// Reads the top-level items of a logic file.
#pragma once

#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic {

// Fills in the sections, header, metric and library type of `file` from its document, which may
// have either layout. What is wrong with them is added to its faults.
void ReadHeader(const ReadOptions& options, LogicFile& file);

}  // namespace gemmlogic
