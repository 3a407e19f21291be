// Numbers, lists and names in a report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::tools {

// Returns a count with its noun, as "1 problem" or "12,345 problems".
std::string Counted(uint64_t count, absl::string_view noun);
// Returns a count with its thousands set apart, as "12,345".
std::string Grouped(uint64_t count);

// Returns a size in memory, as "12 B" or "1.5 MiB".
std::string DescribeBytes(uint64_t bytes);

// Lists the first `shown` of `total` items, as "a, b and 3 more".
std::string Listed(std::vector<std::string> items, size_t shown, size_t total);

}  // namespace gemmlogic::tools
