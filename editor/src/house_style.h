// Writes solutions and rows in the way that a file writes its own.
#pragma once

#include <string>
#include <tuple>

#include "plan.h"

namespace gemmlogic::editor {

// The keys with which a solution starts in the mapping layout, in their order.
inline constexpr absl::string_view kLeadingKeys[] = {"SolutionIndex", "SolutionUID",
                                                     "KernelNameMin", "SolutionNameMin"};

// The habits of a file, as its last solution and its last row show them. A file that has none is
// written as upstream's tools write its layout.
class HouseStyle {
 public:
  explicit HouseStyle(const Source& file);

  // Returns whether new items of one of the file's two lists are written in block style.
  bool TakesBlock(Node list) const;

  // Returns whether the file would write the key `a` before `b`.
  bool Precedes(absl::string_view a, absl::string_view b) const { return Rank(a) < Rank(b); }

  // Returns another file's solution as an item of this file's list. It states what this file's
  // DefaultSolution would get wrong, and leaves out what that gets right.
  std::string Write(const PlannedSolution& solution, uint32_t position) const;

  // Returns a row as an item of this file's table.
  std::string Write(const PlannedRow& row) const;

 private:
  std::tuple<size_t, size_t, absl::string_view> Rank(absl::string_view key) const;
  std::string Item(Node list, absl::string_view comments, absl::string_view body) const;

  const Source& file_;
  const Node model_;
  // Whether its solutions start with kLeadingKeys, and whether their other keys are sorted.
  bool leading_ = false;
  bool sorted_ = true;
};

}  // namespace gemmlogic::editor
