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
  // Whether a search of either gives the same answers. False where that is not certain.
  bool same = false;

  LibraryType type() const { return (before ? before : after)->table.type(); }
  RowMeaning rows() const { return Info(type()).rows; }
  // Returns the versions that are there, the old one first.
  std::vector<const Version*> versions() const;
};

// Matches the tables of the two sides by their hardware, kind and problem type, and compares them.
absl::StatusOr<std::vector<TablePair>> PairTables(const Sides& sides, int jobs);

}  // namespace gemmlogic::analysis
