// Whether two solutions, of one library or two, are the same.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic::tools {

// What to tell the user when a side is installed.
inline constexpr absl::string_view kSharedParametersNote =
    "an installed library holds only some of a solution's parameters, so solutions are compared "
    "on those that both sides have";

struct ParameterChange {
  std::string name;
  // Empty on the side that lacks it.
  std::string old_value;
  std::string new_value;

  bool operator==(const ParameterChange&) const = default;
};

// The fields of the problem type that differ, then the parameters, by name. If a side is
// installed, only those that both sides have.
std::vector<ParameterChange> Differences(const Solution& old_one, const Solution& new_one);

// Whether there are no Differences().
bool SameSolution(const Solution& old_one, const Solution& new_one);

// The fields of its problem type that are known.
std::vector<Parameter> KnownTypeFields(const Solution& solution);

}  // namespace gemmlogic::tools
