#include "gemmlogic/selector/environment.h"

#include <cstdint>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "query/persistent_split.h"

namespace gemmlogic {
namespace {

struct Variable {
  absl::string_view name;
  std::optional<int> Environment::* field;
  // Returns whether gemmlogic knows what upstream does with this value.
  bool (*modelled)(int value, Behavior behavior) = [](int, Behavior) { return true; };
};

constexpr Variable kVariables[] = {
    {"TENSILE_SOLUTION_SELECTION_METHOD", &Environment::selection_method,
     [](int method, Behavior behavior) {
       const Environment with_it = {.selection_method = method};
       return method == 0 || (with_it.selects_stream_k() && behavior.has(Switch::kStreamKLogic));
     }},
    {"TENSILE_STREAMK_FIXED_GRID", &Environment::fixed_grid},
    {"TENSILE_STREAMK_DYNAMIC_GRID", &Environment::dynamic_grid, IsModelledGridRule},
    {"TENSILE_STREAMK_MAX_CUS", &Environment::max_cus},
    {"TENSILE_STREAMK_GRID_MULTIPLIER", &Environment::grid_multiplier},
    {"TENSILE_STREAMK_FULL_TILES", &Environment::full_tiles,
     [](int tiles, Behavior behavior) {
       return tiles == 1 || behavior.has(Switch::kStreamKLogic);
     }},
};

constexpr int kLargestValue = UINT16_MAX;

absl::Status BadVariable(absl::string_view name) {
  return absl::InvalidArgumentError(
      absl::StrCat(name, " must be a whole number from 0 to ", kLargestValue));
}

}  // namespace

absl::Status Environment::Set(absl::string_view name, absl::string_view value) {
  std::string names;
  for (const Variable& variable : kVariables) {
    absl::StrAppend(&names, " ", variable.name);
    if (variable.name != name) continue;
    int number = 0;
    if (!absl::SimpleAtoi(value, &number) || number < 0 || number > kLargestValue) {
      return BadVariable(name);
    }
    this->*variable.field = number;
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("gemmlogic does not model the variable '", name, "'; it models", names));
}

absl::Status Environment::Set(absl::string_view assignment) {
  const size_t sign = assignment.find('=');
  if (sign == absl::string_view::npos) {
    return absl::InvalidArgumentError(absl::StrCat("'", assignment, "' is not NAME=VALUE"));
  }
  return Set(assignment.substr(0, sign), assignment.substr(sign + 1));
}

std::vector<Parameter> Environment::Variables() const {
  std::vector<Parameter> set;
  for (const Variable& variable : kVariables) {
    if (const std::optional<int>& value = this->*variable.field) {
      set.push_back({std::string(variable.name), absl::StrCat(*value)});
    }
  }
  return set;
}

Environment Environment::With(const Environment& other) const {
  Environment both = *this;
  for (const Variable& variable : kVariables) {
    if (other.*variable.field) both.*variable.field = other.*variable.field;
  }
  return both;
}

absl::Status CheckEnvironment(const Environment& environment, Behavior behavior) {
  for (const Variable& variable : kVariables) {
    const std::optional<int>& value = environment.*variable.field;
    if (!value) continue;
    if (*value < 0 || *value > kLargestValue) return BadVariable(variable.name);
    if (!variable.modelled(*value, behavior)) {
      return absl::UnimplementedError(absl::StrCat("gemmlogic does not model ", variable.name, "=",
                                                   *value, " under profile ", behavior.Name()));
    }
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic
