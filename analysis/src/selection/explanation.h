// A search as JSON, and why one found nothing.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/trace.h"
#include "json_text.h"

namespace gemmlogic::analysis {

// Adds an array of the rows that a search visited, with what became of each solution.
void AddTrace(const Trace& trace, JsonText& json);

// Says what DescribeClosest() does, and whether hipBLASLt has a fallback.
absl::StatusOr<std::string> DescribeMiss(const Library& library, const Selector& selector,
                                         const Problem& problem);

}  // namespace gemmlogic::analysis
