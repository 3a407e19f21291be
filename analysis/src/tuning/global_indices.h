// Looks solutions up as a tuning file does.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::analysis {

// A library's solutions under the indices that tuning files use. Architectures can be built
// apart, so each has its own. The library must outlive it.
class GlobalIndices {
 public:
  // Indexes a library. It is an error if an index repeats, as it does between logic files.
  static absl::StatusOr<GlobalIndices> Of(const Library& library, Notes* notes);

  // Returns the target's solution with this index, or nothing if it has none.
  std::optional<Solution> Find(const Target& target, int64_t index) const;

 private:
  // The target is null for logic that serves every one.
  std::map<std::pair<const Target*, int64_t>, Solution> solutions_;
};

}  // namespace gemmlogic::analysis
