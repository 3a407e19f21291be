// What is known of a solution, which is less where it is from an installed library.
#pragma once

#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic::analysis {

// The user is told this when solutions are compared and a side is installed.
inline constexpr absl::string_view kSharedParametersNote =
    "an installed library holds only some of a solution's parameters, so solutions are compared "
    "on those that both sides have";

// Returns whether two solutions have the same tile, which every library knows.
bool SameTile(const Solution& one, const Solution& other);

// Returns the fields of the solution's problem type that its library holds, by name.
std::vector<Parameter> KnownTypeFields(const Solution& solution);

}  // namespace gemmlogic::analysis
