#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::tools {

// The value of --solution: what Identity() prints, and Library::FindAt() takes.
struct SolutionPlace {
  // "FILE#POSITION".
  static absl::StatusOr<SolutionPlace> Parse(absl::string_view text);

  std::string file;
  uint32_t position = 0;
};

}  // namespace gemmlogic::tools
