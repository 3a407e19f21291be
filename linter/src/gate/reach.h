// Tells which unchanged files --since has to read, so that the rules that compare files find all
// that a change brings in. reach.cc says why the others can be left out.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "tree.h"

namespace gemmlogic::lint {

// These are the summaries of a file at the old revision and at present. Both are set only for a
// file that has kept its place and its rules; any other change is a removal and an addition.
struct Change {
  const FileSummary* then = nullptr;
  const FileSummary* now = nullptr;
};

// An outline is what is known of a file without reading it all. Its header may be a peek.
struct Outline {
  absl::string_view name;
  const LogicHeader* header;
};

// The reach of a set of changes. It refers to their summaries, and is thread-safe.
class Reach {
 public:
  // `tree` has an outline of each present file that has a summary or could have one.
  Reach(const std::vector<Change>& changes, const std::vector<Outline>& tree, Behavior behavior);

  // Returns whether the file has to be read, whatever else is in it. It must have a problem type.
  bool Includes(const Outline& file) const;

  // If the changes bring in a SolutionUID, each other file has to be read too if its text may hold
  // one of those.
  bool has_new_uids() const { return !new_uids_.empty(); }
  bool MayHoldNewUid(absl::string_view text) const;

 private:
  // These are the types of A, B and D, and a target. A null one stands for any.
  struct Kind {
    std::array<DataType, 3> types;
    const Target* target;

    auto operator<=>(const Kind&) const = default;
  };

  static Kind KindOf(const LogicHeader& header);
  bool IsKin(const Outline& file) const;
  // Returns false if the file makes no other one kin that was not before.
  bool AddKin(const Outline& file);
  void AddNewUids(const Change& change);

  Behavior behavior_;
  std::set<absl::string_view> names_;
  std::set<Kind> kinds_;
  // These are the merge keys of the files whose rows have changed.
  std::set<MergeKey> tables_;
  absl::flat_hash_set<uint64_t> new_uids_;
};

}  // namespace gemmlogic::lint
