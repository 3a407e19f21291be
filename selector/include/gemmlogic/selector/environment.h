// The environment variables with which hipBLASLt's users change what it selects and launches.
// gemmlogic reads no variable itself: a caller states the ones that upstream would see.
#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/problem_type.h"

namespace gemmlogic {

// The variables that gemmlogic models. One that is empty is not set, and has upstream's default.
struct Environment {
  // TENSILE_SOLUTION_SELECTION_METHOD. If it is 2, ExperimentalStreamK logic is searched first.
  std::optional<int> selection_method;
  // TENSILE_STREAMK_FIXED_GRID. If it is positive, a Stream-K launch has so many workgroups.
  std::optional<int> fixed_grid;
  // TENSILE_STREAMK_DYNAMIC_GRID, which numbers upstream's ways to choose a grid.
  std::optional<int> dynamic_grid;
  // TENSILE_STREAMK_MAX_CUS, the most CUs that a Stream-K launch may use.
  std::optional<int> max_cus;
  // TENSILE_STREAMK_GRID_MULTIPLIER, the workgroups on each CU where the grid is not dynamic.
  std::optional<int> grid_multiplier;
  // TENSILE_STREAMK_FULL_TILES, the tiles for each workgroup that are shared beside the remainder.
  std::optional<int> full_tiles;

  // Sets the variable of that name. It is an error if gemmlogic does not model it, or if the value
  // is not a whole number from 0 to 65535.
  absl::Status Set(absl::string_view name, absl::string_view value);

  // Does the same for "NAME=VALUE".
  absl::Status Set(absl::string_view assignment);

  // Returns the variables that are set, with their values, in the order of the fields above.
  std::vector<Parameter> Variables() const;

  // Returns a copy in which the variables that `other` sets have its values.
  Environment With(const Environment& other) const;

  // Returns whether ExperimentalStreamK logic is searched.
  bool selects_stream_k() const { return selection_method == 2; }

  auto operator<=>(const Environment&) const = default;
};

// The environment in which no variable is set.
inline constexpr Environment kEmptyEnvironment;

// Returns an error that names the variable if gemmlogic does not know what one of its values does
// under `behavior`.
absl::Status CheckEnvironment(const Environment& environment, Behavior behavior);

}  // namespace gemmlogic
