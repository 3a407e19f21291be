// Which solutions a device can get at all, whatever the problem.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::tools {

struct Admission {
  struct Reason {
    Predicate predicate;
    std::string message;
    uint64_t solutions = 0;
  };

  uint64_t rejected() const;

  // Of the files that serve the device. Some of the admitted ones are still never ranked: those
  // that no row names, and those of FreeSize files.
  uint64_t admitted = 0;
  uint64_t unreferenced = 0;
  uint64_t free_size = 0;
  std::vector<Reason> reasons;  // The commonest first.
  // In files for the same architecture with another CU count or chip.
  uint64_t for_other_parts = 0;
};

// `tables` are those of the device's architecture.
Admission CountAdmission(const Selector& selector, absl::Span<const Table> tables);

// What keeps the ranked search on the selector's device from taking the solution.
Rejection RejectionOnDevice(const Selector& selector, const Solution& solution);

}  // namespace gemmlogic::tools
