// The rows of a logic file as problems.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::analysis {

// Returns the part that logic with this header is made for, or nothing if it names no target.
std::optional<Device> DeviceOf(const LogicHeader& header);

// Returns `kind` with the size of a row. A range gives its lower bounds, and 1 where it has none.
Problem AtRow(Problem kind, const TableRow& row);

// Returns whether `text` starts as a logic file does.
bool IsLogicText(absl::string_view text);

// Returns a shape for each row of a logic file: the plainest problem of its type, on its device. It
// is an error if the file has a fault or no rows, or if no problem reaches its type.
absl::StatusOr<std::vector<Shape>> ReadLogicRows(absl::string_view name, absl::string_view text);

}  // namespace gemmlogic::analysis
