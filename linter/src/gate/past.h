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

class Past {
 public:
  // Checks the old versions of the files that have changed. The others are not read from git.
  absl::Status Check(const FileLinter& linter, const Inputs& present);
  // Adds the old findings across files. `summaries` are those of the present files.
  void CheckTree(const std::vector<std::optional<FileSummary>>& summaries, const RuleSet& rules);

  // Whether a present file, by its index, can have no new finding of its own.
  bool unchanged(size_t index) const { return unchanged_[index]; }
  Baseline& findings() { return findings_; }

 private:
  struct OldFile {
    Input input;                    // Under its present name, if it has moved.
    std::optional<size_t> same_as;  // The present file, if that is unchanged.
    std::optional<FileSummary> summary;
  };

  void Match(const Inputs& present, bool same_kernels);

  Inputs inputs_;
  std::vector<OldFile> files_;
  std::vector<bool> unchanged_;
  Baseline findings_;
};

}  // namespace gemmlogic::lint
