// What a ranked search did, recorded by the search itself.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/predicates.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic {

struct Trace {
  struct Candidate {
    Solution solution;
    uint32_t row;         // Or Choice::kNoRow.
    Rejection rejection;  // None if it was taken.
  };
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
    Rejection rejection;  // If it does not match; its tables are then not visited.
    std::vector<TableVisit> tables;
  };

  std::vector<RowVisit> rows;
};

}  // namespace gemmlogic
