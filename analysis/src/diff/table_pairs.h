// The tables of two libraries, matched, with the rows whose meaning differs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "diff/sides.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic::analysis {

// One table as the two sides have it.
struct TablePair {
  struct Version {
    Table table;
    // The rows that the other side does not have with the same key and an equal solution.
    std::vector<uint32_t> changed_rows;
  };

  // At least one of the two versions is there.
  std::optional<Version> before;
  std::optional<Version> after;
  // Whether both are there, and have equal rows that name equal solutions.
  bool equal = false;
  // Whether both are there, and the rows that have not changed stand in the same order.
  bool order_kept = false;
  // Whether the two are searched in the same way, so that only changed rows can change an answer.
  bool searched_alike = false;

  // Returns whether it is certain that a search of either gives the same answers.
  bool same() const { return equal && searched_alike; }
  LibraryType type() const { return (before ? before : after)->table.type(); }
  RowMeaning rows() const { return Info(type()).rows; }
  // Returns the versions that are there, the old one first.
  std::vector<const Version*> versions() const;
};

// Returns a hash of all that selection and a launch plan read of a solution. A fingerprint is not
// enough for that, as it leaves out the values that upstream's build derives, such as LdsNumBytes.
uint64_t DigestOf(const Solution& solution);

// Matches the tables of the two sides by their hardware, kind and problem type, and compares them.
absl::StatusOr<std::vector<TablePair>> PairTables(const Sides& sides, int jobs);

}  // namespace gemmlogic::analysis
