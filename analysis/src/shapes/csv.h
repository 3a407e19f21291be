// One record of CSV as spreadsheets write it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::analysis {

// Returns whether `text` has digits and nothing else.
bool IsDigits(absl::string_view text);

// Returns the cells as views into `record`, without the quotes and blanks around them; a quote
// inside a cell stays doubled. The result is empty if the record ends inside a quoted cell.
std::optional<std::vector<absl::string_view>> SplitCells(absl::string_view record, char delimiter);

// Turns a whole number as a spreadsheet formats it ("16,384", "16 384", "1.6384E+04") into bare
// digits. Other text is left as it is. "16.000" is an error: that is 16 or 16000, depending on the
// country.
absl::StatusOr<std::string> PlainInteger(absl::string_view cell, char delimiter);

}  // namespace gemmlogic::analysis
