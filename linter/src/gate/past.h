// What --since compares with: the findings that the same paths had at a git revision.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "file_linter.h"
#include "gate/baseline.h"
#include "inputs.h"

namespace gemmlogic::lint {

// The past is a baseline that is worked out from an old revision. Check() comes before all other
// calls.
class Past {
 public:
  // Checks the old versions of the files that have changed. The others are not read from git. An
  // unknown revision or an unreadable file is an error.
  absl::Status Check(const FileLinter& linter, const Inputs& present);
  // Adds the old findings across files. `summaries` are those of the present files.
  void CheckTree(const std::vector<std::optional<FileSummary>>& summaries, const RuleSet& rules);

  // Returns whether the present file at `index` is as it was, and so can have no new finding of its
  // own.
  bool unchanged(size_t index) const { return unchanged_[index]; }
  // Returns the old findings, under the present names of their files.
  Baseline& findings() { return findings_; }

 private:
  struct OldFile {
    // If the file has moved, this has its present name.
    Input input;
    // This is the index of the present file if that is unchanged, and otherwise empty.
    std::optional<size_t> same_as;
    std::optional<FileSummary> summary;
  };

  // Pairs each old file with the present one that it has become, if there is one.
  void Match(const Inputs& present, bool same_kernels);

  Inputs inputs_;
  std::vector<OldFile> files_;
  std::vector<bool> unchanged_;
  Baseline findings_;
};

}  // namespace gemmlogic::lint
