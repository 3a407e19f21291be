// Sizes and lists in a report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace gemmlogic::tools {

// Returns a size in memory, as "12 B" or "1.5 MiB".
std::string DescribeBytes(uint64_t bytes);

// Lists the first `shown` of `total` items, as "a, b and 3 more".
std::string Listed(std::vector<std::string> items, size_t shown, size_t total);

}  // namespace gemmlogic::tools
