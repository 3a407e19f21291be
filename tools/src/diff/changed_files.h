// Which logic files of two trees a diff has to parse.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/source_tree.h"
#include "gemmlogic/selector/builder.h"

namespace gemmlogic::tools {

struct TreePair {
  const SourceTree& before;
  const SourceTree& after;
};

// The names of the custom kernels whose source is in one tree only, or differs.
absl::StatusOr<std::vector<std::string>> ChangedKernels(const TreePair& kernels, int jobs);

struct ChangedFiles {
  // Those that differ, are on one side only, or name a changed custom kernel.
  size_t changed = 0;
  // The headers, on both sides, of the changed files and of the files that merge with them. Only
  // a problem that one of them accepts can get another answer.
  std::vector<LogicHeader> affected;
  // The paths of those files, and of all others that bear on the answer to such a problem.
  std::set<std::string> needed;
  // The headers of all files; none if nothing changed and the scope has no problems.
  std::vector<LogicHeader> all;
  // Unchanged files that git lists and cannot produce. They are left out of both sides.
  std::vector<std::string> absent;
};

// Goes by headers, never by paths. Changes outside `scope` are passed over.
absl::StatusOr<ChangedFiles> FindChangedFiles(const TreePair& logic,
                                              const std::vector<std::string>& changed_kernels,
                                              const Scope& scope, Behavior behavior, int jobs);

}  // namespace gemmlogic::tools
