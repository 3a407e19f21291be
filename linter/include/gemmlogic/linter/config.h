// Finds and reads .gemmlogic.yaml, which holds the lint options of a repository.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/linter/linter.h"

namespace gemmlogic::lint {

// Returns the path of the nearest .gemmlogic.yaml in or above `path`, or an empty string if there
// is none. A `path` of the form REV:PATH stands for that place in the working tree.
std::string FindConfig(const std::string& path);

// Reads the configuration file at `path`. What it does not set keeps its default, and the paths in
// it start at its own folder. An unknown key, rule or value is an error that names the file and the
// line. Its `targets` are given to DescribeTarget(); those of a past revision are not.
absl::StatusOr<LintOptions> ReadConfig(const std::string& path);

// These two do the same for the files as they were at a git revision. A file that lies outside the
// repository has no past, and is taken as it is on the disk. ReadPastConfig() gives NotFound for
// one that the revision lacks.
std::string FindPastConfig(const std::string& revision, const std::string& path);
absl::StatusOr<LintOptions> ReadPastConfig(const std::string& revision, const std::string& path);

// Reads "hipblaslt", "rocblas" or "hipsparselt", in any case. The error for any other name lists
// these three.
absl::StatusOr<Dialect> ParseDialect(absl::string_view name);

}  // namespace gemmlogic::lint
