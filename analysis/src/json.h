// The objects that the JSON of several results has in common.
#pragma once

#include <cstdint>

#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/internal/json_line.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::analysis {

using Json = nlohmann::ordered_json;

// Returns a solution's file, position, index, kernel, library_type, fingerprint and line.
Json ToJson(const Solution& solution);
// Returns a row's size, line and speed, and its upper bounds if it has any.
Json RowToJson(const Table& table, uint32_t index);
// Returns the solution with its row, and with the marks for fallbacks and estimates.
Json ToJson(const Choice& choice);

// Returns the choice with `pool_size`, and with a `reason` that says that it is arbitrary.
Json ToJson(const Fallback& fallback);

// Returns the choice or the fallback with the counts of its launch, or null if there is neither.
Json ToJson(const Serving& serving);

// Returns the variables that are set as the `env` of a JSON Lines shape file.
Json ToJson(const Environment& environment);
// Sets the member `env` of `object`, unless no variable is set.
void AddEnvironment(const Environment& environment, Json& object);

// These return the `problem` and `device` of a JSON Lines shape file, which read back as they were.
Json ToJson(const Problem& problem);
Json ToJson(const Device& device);

}  // namespace gemmlogic::analysis
