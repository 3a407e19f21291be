// JSON Lines: {"device": ..., "problem": {...}}, or the problem's fields at the top.
#include "shapes/json_lines.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "nlohmann/json.hpp"
#include "shapes/aiter.h"
#include "shapes/field_values.h"
#include "shapes/settings.h"
#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {
namespace {

using ParsedJson = nlohmann::json;

// Null and a missing member are the same.
const ParsedJson* FindMember(const ParsedJson& object, const char* name) {
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

absl::StatusOr<std::string> ScalarText(absl::string_view name, const ParsedJson& value) {
  if (value.is_structured()) {
    return absl::InvalidArgumentError(absl::StrCat(name, " must be a single value"));
  }
  if (!value.is_string()) return std::string(absl::StripSuffix(value.dump(), ".0"));
  return std::string(absl::StripAsciiWhitespace(value.get_ref<const std::string&>()));
}

// Returns where the digits of the member called `name` stand in the text of a line. The result is
// empty if it has none, or if the line has that name twice or may spell it with escapes.
absl::string_view DigitsOfMember(absl::string_view line, absl::string_view name) {
  const std::string key = absl::StrCat("\"", name, "\"");
  const size_t place = line.find(key);
  if (place == absl::string_view::npos || place != line.rfind(key) ||
      absl::StrContains(line, '\\')) {
    return {};
  }
  line.remove_prefix(std::min(line.find_first_not_of(": ", place + key.size()), line.size()));
  return line.substr(0, line.find_first_not_of("0123456789"));
}

// As ParseDevice() reads it.
absl::StatusOr<std::string> DeviceText(const ParsedJson& device) {
  if (!device.is_object()) return ScalarText("device", device);
  const ParsedJson* arch = FindMember(device, "arch");
  if (arch == nullptr) return absl::InvalidArgumentError("device has no \"arch\"");
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string text, ScalarText("arch", *arch));
  for (const char* name : {"cu", "xcd", "chip", "lds"}) {
    if (const ParsedJson* value = FindMember(device, name)) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::string setting, ScalarText(name, *value));
      absl::StrAppend(&text, ",", name, "=", setting);
    }
  }
  return text;
}

absl::StatusOr<Shape::SolutionName> ReadSolution(const ParsedJson& solution) {
  const ParsedJson* file = FindMember(solution, "file");
  const ParsedJson* index = FindMember(solution, "index");
  const ParsedJson* position = FindMember(solution, "position");
  const bool well_formed =
      (file == nullptr || file->is_string()) && (index != nullptr || position != nullptr) &&
      (index == nullptr || index->is_number_integer()) &&
      (position == nullptr ||
       (position->is_number_unsigned() && position->get<uint64_t>() <= UINT32_MAX));
  if (!well_formed) {
    return absl::InvalidArgumentError(
        R"(solution must be an object with a "file" and a whole "position" or "index")");
  }
  Shape::SolutionName name;
  if (file != nullptr) name.file = file->get<std::string>();
  if (index != nullptr) name.index = index->get<int64_t>();
  if (position != nullptr) name.position = position->get<uint32_t>();
  return name;
}

absl::StatusOr<std::map<std::string, uint64_t>> ReadPointers(const ParsedJson& pointers) {
  if (!pointers.is_object()) return absl::InvalidArgumentError("pointers must be an object");
  std::map<std::string, uint64_t> addresses;
  for (const auto& [name, value] : pointers.items()) {
    uint64_t& address = addresses[name];
    if (value.is_number_unsigned()) {
      address = value.get<uint64_t>();
    } else if (!value.is_null() &&
               !(value.is_string() && absl::SimpleHexAtoi(value.get<std::string>(), &address))) {
      return absl::InvalidArgumentError(
          absl::StrCat("pointer ", Quoted(name), " must be an address such as \"0x7f00001000\""));
    }
  }
  return addresses;
}

absl::StatusOr<Environment> ReadEnvironment(const ParsedJson& variables) {
  if (!variables.is_object()) return absl::InvalidArgumentError("env must be an object");
  Environment environment;
  for (const auto& [name, value] : variables.items()) {
    if (value.is_null()) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, ScalarText(Quoted(name), value));
    GEMMLOGIC_RETURN_IF_ERROR(environment.Set(Printable(name), text));
  }
  return environment;
}

absl::StatusOr<std::vector<Shape>> ReadObject(const ParsedJson& line, ShapeScan& scan,
                                              LinePatterns& patterns) {
  const ParsedJson* nested = FindMember(line, "problem");
  const ParsedJson& problem = nested != nullptr ? *nested : line;
  if (!problem.is_object()) return absl::InvalidArgumentError("problem must be an object");
  // A data frame of aiter's can be saved as JSON Lines too.
  std::vector<absl::string_view> names;
  for (const auto& item : problem.items()) names.emplace_back(item.key());
  GEMMLOGIC_ASSIGN_OR_RETURN(const bool from_aiter, IsAiterTable(names));
  Settings settings = scan.common();
  if (from_aiter) settings.Set("convention", "torch");
  const auto set = [&](const Field* field, absl::string_view name,
                       const ParsedJson* value) -> absl::Status {
    if (field == nullptr || value == nullptr || value->is_null()) return absl::OkStatus();
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, ScalarText(field->name, *value));
    if (!text.empty()) settings.Set(field, text);
    if (ShapePattern::CanVary(*field)) patterns.NoteValue(field, DigitsOfMember(scan.line(), name));
    return absl::OkStatus();
  };
  for (const auto& [name, value] : problem.items()) {
    if (from_aiter && Folded(name) == "splitk") continue;
    if (nested == nullptr &&
        (name == "device" || name == "solution" || name == "pointers" || name == "env")) {
      continue;
    }
    GEMMLOGIC_RETURN_IF_ERROR(set(scan.Lookup(name), name, &value));
  }
  for (const char* name : {"alpha", "beta", "calls", "call_count", "convention"}) {
    GEMMLOGIC_RETURN_IF_ERROR(set(FindField(name), name, FindMember(line, name)));
  }
  if (const ParsedJson* device = FindMember(line, "device")) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, DeviceText(*device));
    settings.Set("device", text);
  }
  GEMMLOGIC_RETURN_IF_ERROR(settings.RequireSizes());
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shape> shapes, settings.ToShapes(Defaults::kBench));
  if (from_aiter && shapes.front().problem.scale_a != ScaleMode::kNone) {
    scan.WarnOnce(kAiterScaleRemark);
  }
  if (const ParsedJson* solution = FindMember(line, "solution")) {
    GEMMLOGIC_ASSIGN_OR_RETURN(shapes.front().solution, ReadSolution(*solution));
  }
  if (const ParsedJson* pointers = FindMember(line, "pointers")) {
    GEMMLOGIC_ASSIGN_OR_RETURN(shapes.front().pointers, ReadPointers(*pointers));
  }
  if (const ParsedJson* variables = FindMember(line, "env")) {
    GEMMLOGIC_ASSIGN_OR_RETURN(shapes.front().environment, ReadEnvironment(*variables));
  }
  if (shapes.size() == 1) patterns.Learn(settings, Defaults::kBench, shapes.front());
  return shapes;
}

}  // namespace

bool MentionsShape(absl::string_view text) {
  return absl::StrContains(text, R"("problem")") || absl::StrContains(text, R"("arch")") ||
         absl::StrContains(text, R"("m")") || absl::StrContains(text, R"("M")");
}

absl::Status NotJson(absl::string_view what) {
  constexpr size_t kLongestMessage = 200;
  return absl::InvalidArgumentError(
      absl::StrCat("not JSON:", Printable(what.substr(what.find(' '), kLongestMessage))));
}

bool JsonLines::Read(ShapeScan& scan) {
  const absl::string_view text = absl::StripSuffix(absl::StripAsciiWhitespace(scan.line()), ",");
  if (!absl::StartsWith(text, "{") || !MentionsShape(text)) return false;
  if (std::optional<Shape> shape = patterns_.Find(text)) {
    scan.Add(*std::move(shape));
    return true;
  }
  ParsedJson line;
  try {
    line = ParsedJson::parse(text.begin(), text.end());
  } catch (const ParsedJson::exception& error) {
    scan.Add(NotJson(error.what()), Remark::Kind::kError);
    return true;
  }
  scan.Add(ReadObject(line, scan, patterns_), Remark::Kind::kError);
  return true;
}

}  // namespace gemmlogic::analysis
