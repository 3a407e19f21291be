// An installed hipBLASLt to a Library. Part of gemmlogic::builder.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic {

// Builds a library from the installed one at `path`, which is as for IsInstalledLibrary(). Only the
// indexes and shards in the options' scope are opened. A shard of a data type that no Problem can
// have is left out, with a line in `notes`.
absl::StatusOr<Library> BuildInstalledLibrary(const std::string& path, const BuildOptions& options,
                                              std::vector<std::string>* notes = nullptr);

}  // namespace gemmlogic
