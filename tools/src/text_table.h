// Aligned columns for a terminal.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::tools {

using TextRows = std::vector<std::vector<std::string>>;

// `alignment` has 'l' or 'r' for each column; further columns are 'l'. Each line starts with
// `indent`, and none ends in a blank.
std::string TextTable(const TextRows& rows, absl::string_view alignment,
                      absl::string_view indent = "");

// Returns text as a cell of CSV, which a spreadsheet does not take for a formula.
std::string CsvText(absl::string_view text);

}  // namespace gemmlogic::tools
