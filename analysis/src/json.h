// The objects that the JSON of several results has in common.
#pragma once

#include <cstdint>
#include <string>

#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/internal/json_line.h"
#include "gemmlogic/selector/selector.h"
#include "json_text.h"

namespace gemmlogic::analysis {

using Json = nlohmann::ordered_json;

// The row of a table at an index.
struct TableRowAt {
  Table table;
  uint32_t index;
};

// Each AddMembers() adds the members of one kind of object to the object that is being written.

// A solution has its file, position, index, kernel, library_type, fingerprint and line.
void AddMembers(const Solution& solution, JsonText& json);
// A row has its size, line and speed, and its upper bounds if it has any.
void AddMembers(const TableRowAt& at, JsonText& json);
// A choice has its solution, its row, and the marks for fallbacks and estimates.
void AddMembers(const Choice& choice, JsonText& json);
// A fallback has its choice, `pool_size`, and a `reason` that says that it is arbitrary.
void AddMembers(const Fallback& fallback, JsonText& json);
// A serving, which must have a choice, has that or its fallback, and the counts of its launch.
void AddMembers(const Serving& serving, JsonText& json);
// These are the `env`, `problem` and `device` of JSON Lines, which read back as they were.
void AddMembers(const Environment& environment, JsonText& json);
void AddMembers(const Problem& problem, JsonText& json);
void AddMembers(const Device& device, JsonText& json);

// Adds one of these as a whole object.
void AddObject(const auto& value, JsonText& json) {
  json.AddObject([&] { AddMembers(value, json); });
}

// Returns one of them as a value that can be added to.
Json ToJson(const auto& value) {
  std::string text;
  JsonText json(text);
  AddObject(value, json);
  return Json::parse(text);
}

// These set the member `env`, unless no variable is set.
void AddEnvironment(const Environment& environment, JsonText& json);
void AddEnvironment(const Environment& environment, Json& object);

}  // namespace gemmlogic::analysis
