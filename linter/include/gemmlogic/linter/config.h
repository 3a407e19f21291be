// The .gemmlogic.yaml file.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/linter/linter.h"

namespace gemmlogic::lint {

// The nearest configuration in or above `path`, or empty.
std::string FindConfig(const std::string& path);

// Its settings over the defaults. Its paths are taken to start at its own folder.
absl::StatusOr<LintOptions> ReadConfig(const std::string& path);

// "hipblaslt", "rocblas" or "hipsparselt", in any case.
absl::StatusOr<Dialect> ParseDialect(absl::string_view name);

}  // namespace gemmlogic::lint
