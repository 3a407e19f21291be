// What --since compares with: the findings that the same paths had at a git revision.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gate/baseline.h"
#include "gate/reach.h"
#include "gate/side.h"

namespace gemmlogic::lint {

// The past is a baseline that is worked out from an old revision. Check() comes before all other
// calls.
class Past {
 public:
  // Checks the old versions of the files that may have new findings. The others are not read from
  // git. An unknown revision or an unreadable file is an error.
  absl::Status Check(const Side& present);
  // Returns how the files that are not unchanged differ. `summaries` are those of the present
  // files.
  std::vector<Change> Changes(const Tree::Files& summaries) const;
  // Adds the old findings across files. An unchanged file without a summary is left out.
  void CheckTree(const Tree::Files& summaries);

  // Returns whether the present file at `index` is as it was and is judged as it was, and so can
  // have no new finding of its own.
  bool unchanged(size_t index) const { return unchanged_[index]; }
  // Returns the old findings, at the present locations of their files.
  Baseline& findings() { return findings_; }

 private:
  struct OldFile {
    // This is where the file is at present, or where it was if it is gone.
    std::string location;
    // This is the index of the present file if that has the same place and is judged as this one
    // was, and otherwise empty.
    std::optional<size_t> kept_as;
    std::optional<FileSummary> summary;
  };

  bool IsUnchanged(const OldFile& file) const { return file.kept_as && unchanged_[*file.kept_as]; }
  // Pairs each old file with the present one that it has become, if there is one.
  void Match(const Side& present);
  // Keeps those findings of the old file at `index` that a run at the old revision reports.
  void Keep(size_t index, absl::string_view target, std::vector<Finding> findings);

  std::unique_ptr<Side> side_;
  // There is one for each of that side's inputs.
  std::vector<OldFile> files_;
  std::vector<bool> unchanged_;
  Baseline findings_;
};

}  // namespace gemmlogic::lint
