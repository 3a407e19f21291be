// Works out which logic files of two trees a diff has to parse.
//
// A commit touches a few files of hundreds, and parsing the rest takes most of the time. Files are
// therefore compared by blob id, by being one file under two names, or else by their bytes, and
// only the header at the start of each is read. A file's time proves nothing about its content.
// Three sets are then parsed: the changed files, the files that merge into one table with them, and
// the rivals, which can answer a problem that one of those accepts. Paths and file names say
// nothing reliable about a file, so they play no part. Each set may hold too much, and never too
// little.
//
// For example, a commit edits the Equality file for gfx942 TN f16. A second such Equality file
// merges with it, so both are `affected`. The GridBased file for gfx942 TN f16 is a rival, since a
// size that loses its row falls to it, and so is the one for the 228-CU part. These four are
// `needed`. The files for NN, for bf16 and for gfx950 are not read past their headers.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/source_tree.h"
#include "gemmlogic/selector/builder.h"

namespace gemmlogic::analysis {

// The same folder on the old and on the new side.
struct TreePair {
  const SourceTree& before;
  const SourceTree& after;
  // Whether both are folders, so that SourceTree::DisplayPath() says where a file is.
  bool on_disk = false;
};

// Returns the names of the custom kernels whose source is in one tree only, or differs.
absl::StatusOr<std::vector<std::string>> ChangedKernels(const TreePair& kernels, int jobs);

// Guesses whether a file whose content is missing could answer the problems that the file at `path`
// answers on `target`, which may be null for any. It could, unless its path names only other
// targets, or the two names show other transposes or types, as "Cijk_Ailk_Bljk_HHS" does. The guess
// tells the reader where to look, and no verdict rests on it.
bool MayCompete(absl::string_view missing, absl::string_view path, const Target* target);

// What has to be read, and what was learnt from the headers.
struct ChangedFiles {
  // This many files differ, are on one side only, or name a changed custom kernel.
  size_t changed = 0;
  // The headers, on both sides, of the changed files and of the files that merge with them. Only
  // a problem that one of them accepts can get another answer.
  std::vector<LogicHeader> affected;
  // The paths of those files, and of all others that bear on the answer to such a problem.
  std::set<std::string> needed;
  // The headers of all files. There are none if nothing changed and the scope is everything.
  std::vector<LogicHeader> all;
  // Unchanged files that git lists and cannot produce. They are left out of both sides.
  std::vector<std::string> absent;
  // Those of them that may compete with a changed file: see MayCompete().
  std::vector<std::string> absent_rivals;
  // The paths of the changed files that are in the scope, and of those for an unknown target.
  std::vector<std::string> paths;
  std::vector<std::string> unknown_targets;
};

// Compares two trees of logic. A file that names one of `changed_kernels` counts as changed.
// Changes outside `scope` are passed over.
absl::StatusOr<ChangedFiles> FindChangedFiles(const TreePair& logic,
                                              const std::vector<std::string>& changed_kernels,
                                              const Scope& scope, Behavior behavior, int jobs);

}  // namespace gemmlogic::analysis
