// A selected solution in the program's output.
#pragma once

#include <string>

#include "gemmlogic/selector/selector.h"
#include "nlohmann/json_fwd.hpp"

namespace gemmlogic::tools {

// file, position, index, kernel, library_type, fingerprint and line.
nlohmann::ordered_json ToJson(const Solution& solution);
// size, line and speed, and in a Range table upper.
nlohmann::ordered_json RowToJson(const Table& table, uint32_t index);
// The solution, its row, and the fallback and estimate marks.
nlohmann::ordered_json ToJson(const Choice& choice);
// One line. Bytes that are not UTF-8 are replaced.
std::string JsonLine(const nlohmann::ordered_json& value);

// "file#position".
std::string Identity(const Solution& solution);
// "file:line"; an installed library has no lines.
std::string Place(const Solution& solution, uint32_t line);
// "256x128x64 split-K 4".
std::string DescribeTile(const Solution& solution);
// "[M, N, batch, K]", with "low..high" in a Range row.
std::string Describe(const Row& row);
// Why the choice is an estimate, or empty.
std::string EstimateReason(const Choice& choice);

}  // namespace gemmlogic::tools
