// Every edit is a plan: the solutions and rows that a file is to have, each named by where it comes
// from. Merging, pruning and the rest only make plans. One function turns a plan into splices, and
// another, which shares nothing with the first, holds the new text against the plan.
//
// This plan removes solution 1 of the base with its row, and takes a row and a solution from a new
// file:
//
//   solutions   base#0, base#2, new#5       base#2 gets SolutionIndex 1, and new#5 is written out
//   rows        base row 0 -> 0             keeps its bytes
//               base row 2 -> 1             gets a new number
//               new row 7  -> 2             is appended
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/editor/editor.h"
#include "source.h"

namespace gemmlogic::editor {

// A solution of some file, with the values in which it is to differ from that.
struct PlannedSolution {
  const Source* from = nullptr;
  uint32_t position = 0;
  Values changes;
};

// The size and speed of a row of some file, with the solution that it is to name.
struct PlannedRow {
  const Source* from = nullptr;
  uint32_t row = 0;
  // An index into Plan::solutions.
  uint32_t solution = 0;
  // The row of the base whose text is edited into this one, or nothing if new text is written.
  std::optional<uint32_t> place;
};

// The rows that the base has for one size, and those that are to stand for them.
struct RowSwap {
  std::vector<uint32_t> places;
  std::vector<PlannedRow> rows;
};

// What a file is to become. Solutions and rows of the base come first and stay in their order,
// which decides between rows of one size.
struct Plan {
  // Makes the plan that changes nothing. `source` and all other sources must outlive it.
  explicit Plan(const Source& source);

  // Puts new rows in the places of old ones, and the rest at the end. The plan must still have all
  // the rows of its base.
  void Swap(const std::vector<RowSwap>& swaps);
  // Takes the solutions whose flag is set out of the plan, with the rows that name them.
  void Remove(const std::vector<bool>& removed);
  // Returns for each solution whether nothing leads to it. Without a table, that holds for none.
  std::vector<bool> Unreferenced() const;
  // Adds to the report's counts what the plan adds, replaces and removes.
  void Count(FileReport& report) const;

  const Source* base;
  // The fields to change, by the names of Source::HeaderNames().
  Values header;
  std::vector<PlannedSolution> solutions;
  std::vector<PlannedRow> rows;
  // Whether a solution that does not move also gets its position as its SolutionIndex.
  bool renumber = false;
};

// Returns the changes to the base's text that carry out the plan.
std::vector<Splice> SplicesOf(const Plan& plan);

// Reads `text`, and returns it if it means what the plan says. Otherwise the error says what
// differs.
absl::StatusOr<SourcePtr> Prove(const Plan& plan, std::string text);

// Returns the file that the plan makes, once it is proved. `base` is the plan's base, and is the
// result if nothing changes.
absl::StatusOr<SourcePtr> Apply(const Plan& plan, const SourcePtr& base);

// Returns the file in the mapping layout, once it is proved to mean the same.
absl::StatusOr<SourcePtr> ToMapping(const SourcePtr& source);

}  // namespace gemmlogic::editor
