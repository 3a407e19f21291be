// Numbers, lists and names in a report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::tools {

// "1 problem", "12,345 problems".
std::string Counted(uint64_t count, absl::string_view noun);
// "12,345".
std::string Grouped(uint64_t count);

// The first `shown` of `total` items: "a, b and 3 more".
std::string Listed(std::vector<std::string> items, size_t shown, size_t total);

// With control characters, and any of `also`, written as \xNN.
std::string Printable(absl::string_view text, absl::string_view also = "");

}  // namespace gemmlogic::tools
