#pragma once

#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic {

// From the file's document, in either layout: its sections, header, metric and library type.
void ReadHeader(const ReadOptions& options, LogicFile& file);

}  // namespace gemmlogic
