// What a change does to selection.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "diff/report.h"
#include "diff/sides.h"
#include "library_options.h"
#include "shapes/shape.h"

namespace gemmlogic::tools {

struct DiffOptions {
  SideOptions before;
  SideOptions after;
  LibraryOptions shared;
  // The user's problems. Without any, they are derived from the tables.
  std::vector<Shape> shapes;
  // For the problems that name none. Without it, every variant that either side serves.
  std::optional<Device> device;
};

// The report does not depend on the number of jobs.
absl::StatusOr<Report> Diff(const DiffOptions& options);

}  // namespace gemmlogic::tools
