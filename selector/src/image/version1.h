// The parts of a section that format version 1 stores otherwise than the current one.
#pragma once

#include "image/table_data.h"

namespace gemmlogic {

// Views the names and settings of `table`, whose solutions have been checked, and packs its rows.
// Returns false if they are not sound.
bool ReadVersion1TextsAndRows(const wire::Section& section, TableData& table);

}  // namespace gemmlogic
