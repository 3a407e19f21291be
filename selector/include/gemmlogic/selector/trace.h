// What a ranked search did, recorded by the search itself.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/predicates.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic {

// The rows, tables and solutions that one call of Selector::Top() looked at, in order.
struct Trace {
  // A solution that was checked.
  struct Candidate {
    Solution solution;
    uint32_t row;         // The row that named it, or Choice::kNoRow.
    Rejection rejection;  // There is none if it was taken.
  };
  // A table that was searched.
  struct TableVisit {
    Table table;
    bool kd_tree = false;
    std::vector<Candidate> candidates;
  };
  // A problem-type row under a hardware row that serves the device.
  struct RowVisit {
    Hardware hardware;
    const ProblemType* type = nullptr;
    bool xf32_retry = false;
    Rejection rejection;  // If the row does not match, its tables are not visited.
    std::vector<TableVisit> tables;
  };

  std::vector<RowVisit> rows;
};

}  // namespace gemmlogic
