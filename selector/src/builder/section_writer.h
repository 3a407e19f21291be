#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "builder/digest.h"

namespace gemmlogic {

// Merges files of one group and library type, in the order given, into one table. `installed` says
// that they are the runs of a shard.
absl::StatusOr<std::string> WriteSection(absl::Span<const Digest* const> files, bool installed);

}  // namespace gemmlogic
