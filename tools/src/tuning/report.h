// The output of `tuning`: lines of text, or one JSON object a row. Each ends with a line end.
#pragma once

#include <string>

#include "tuning/check.h"
#include "tuning/migrate.h"

namespace gemmlogic::tools {

std::string RowText(const TuningFile& file, const RowCheck& check);
std::string RowJson(const TuningFile& file, const RowCheck& check);
std::string RowText(const TuningFile& file, const RowMigration& migration);
std::string RowJson(const TuningFile& file, const RowMigration& migration);

}  // namespace gemmlogic::tools
