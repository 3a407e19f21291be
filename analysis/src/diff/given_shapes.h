// Compares the shapes that a user gives.
#pragma once

#include "absl/status/statusor.h"
#include "diff/findings.h"
#include "gemmlogic/analysis/packed_shapes.h"

namespace gemmlogic::analysis {

// What there is to say about the shapes whose answers did not change.
struct UnchangedShapes {
  // These tell of shapes that have no ranked answer, and of those that cannot launch.
  Notes unranked;
  Notes refused;
  // These keep the shapes from being proved the same.
  Notes doubts;
};

// Compares each distinct shape on its own device, or else on DiffReport::default_devices.
absl::StatusOr<UnchangedShapes> CompareGivenShapes(PackedShapes shapes, int jobs,
                                                   Findings& findings);

}  // namespace gemmlogic::analysis
