// Tells whether a problem's pools can differ, without listing them.
//
// Listing a pool checks every solution of a type, so doing that for each problem without a ranked
// answer takes time in proportion to the square of a table's size. But under one behaviour and on
// one kind of device, equal solutions accept the same problems. Only the solutions that one side
// has and the other lacks can then make two pools differ, and a commit leaves few of those.
//
// For example, a commit edits one of 10,000 solutions. Its old and its new form are the only two
// that are asked, and if both turn a problem down, the problem keeps its pool.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

// What is known of the two pools of a problem.
enum class PoolChange : uint8_t {
  kNone,      // Each solution of either has an equal one in the other.
  kPossible,  // Only listing them can tell.
  kCertain,   // One has a solution whose like the other side does not have at all.
};

class PoolDifference {
 public:
  // The sides of `on` must follow one behaviour on devices that are served alike.
  static absl::StatusOr<PoolDifference> Of(const ComparedDevice& on);

  // Returns whether no problem's pools differ.
  bool empty() const { return groups_.empty(); }
  // Judges the pools of the query that either side makes of a problem.
  PoolChange For(const Query& query) const;
  // Returns the part that bears on queries which differ from this one only in their sizes.
  PoolDifference OfKind(const Query& query) const;

 private:
  struct Unmatched {
    Choice choice;
    PoolChange change;
  };

  // The solutions of one group have the same problem type.
  using Group = std::vector<Unmatched>;

  static bool HasTypeFor(const Group& group, const Query& query);

  std::vector<Group> groups_;
};

}  // namespace gemmlogic::analysis
