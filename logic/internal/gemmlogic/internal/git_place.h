// Where a name of the form REV:PATH points. Part of gemmlogic::readers, and not installed.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace gemmlogic {

// The place that a file or folder of a revision would have in the working tree.
struct GitPlace {
  // The path starts at the current folder, and nothing need be there.
  std::string path;
  bool is_folder = false;
};

// Returns the place of `name`, in which RevisionOf() must find a revision. The errors are those of
// OpenGitTree().
absl::StatusOr<GitPlace> FindGitPlace(const std::string& name);

}  // namespace gemmlogic
