// A Trace in words and as JSON.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/trace.h"
#include "nlohmann/json_fwd.hpp"

namespace gemmlogic::tools {

// The rows visited and what became of each solution, a line each.
std::string DescribeTrace(const Trace& trace);
nlohmann::ordered_json ToJson(const Trace& trace);

// For a problem without an answer: what came closest, and what turned it down.
absl::StatusOr<std::string> DescribeClosest(const Library& library, const Selector& selector,
                                            const Problem& problem);

}  // namespace gemmlogic::tools
