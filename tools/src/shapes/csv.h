// One record of CSV as spreadsheets write it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::tools {

// Views into `record`, without the quotes and blanks around them; a quote inside a cell stays
// doubled. Empty if the record ends inside a quoted cell.
std::optional<std::vector<absl::string_view>> SplitCells(absl::string_view record, char delimiter);

// A whole number as a spreadsheet formats it ("16,384", "16 384", "1.6384E+04"), in bare digits.
// Other text is left as it is. "16.000" is an error: that is 16 or 16000, depending on the country.
absl::StatusOr<std::string> PlainInteger(absl::string_view cell, char delimiter);

}  // namespace gemmlogic::tools
