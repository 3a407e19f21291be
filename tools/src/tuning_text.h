// The text that `tuning` prints.
#pragma once

#include <string>

#include "gemmlogic/analysis/tuning.h"

namespace gemmlogic::tools {

// These return the lines for one row of the tuning file at `path`, each with its line end.
std::string RowText(const std::string& path, const analysis::RowCheck& check);
std::string RowText(const std::string& path, const analysis::RowMigration& migration);

}  // namespace gemmlogic::tools
