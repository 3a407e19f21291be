// What the user's options come to once .gemmlogic.yaml has had its say. The program and the Python
// package share this, so that the same options mean the same in both.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/linter/linter.h"

namespace gemmlogic::analysis {
struct DiffOptions;
}  // namespace gemmlogic::analysis

namespace gemmlogic::tools {

// The most threads that may be asked for.
inline constexpr int kMostJobs = 1024;

// Reads settings of the form NAME=on or NAME=off. The last one for a switch counts, be it
// that of the whole which the switch is a part of.
absl::StatusOr<std::map<Switch, bool>> ParseSwitches(const std::vector<std::string>& settings);

// Reads "binary" or "kdtree". An empty name leaves the search to each table's header.
absl::StatusOr<GridSearch> ParseGridSearch(absl::string_view name);

// If `name` is logic, fills in the profile and the kernels that `options` lacks from the nearest
// .gemmlogic.yaml. A configuration that cannot be read is an error.
absl::Status Configure(const std::string& name, analysis::LibraryOptions& options);

// Makes the `targets` of the nearest .gemmlogic.yaml of each of these files or folders known.
absl::Status DescribeConfiguredTargets(const std::vector<std::string>& names);

// Gives each side of a diff what the options leave open from its own configuration.
absl::Status ConfigureSides(analysis::DiffOptions& options);

// What the user says about a run of lint.
struct LintRequest {
  // An item of a list of rules or targets may itself be a list. What is empty is left open.
  lint::LintOptions given = {.select = {}};
  // The configuration to read in place of the nearest one, if this is not empty.
  std::string config;
  // The name of the dialect, or empty to leave it open.
  std::string dialect;
};

// Returns the request over its configuration. Remarks go to LintOptions::note, if that is set. It
// is an error if neither names a path.
absl::StatusOr<lint::LintOptions> ResolveLint(const LintRequest& request);

}  // namespace gemmlogic::tools
