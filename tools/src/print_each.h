// Prints a long list whose items are worked out on several threads.
#pragma once

#include <cstddef>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace gemmlogic::tools {

// Has `format` append the text of each index below `count`, on `jobs` threads, and prints the texts
// in their order as they become ready. It stops at the first error in that order and returns it,
// after everything before it has been printed.
absl::Status PrintEach(size_t count, int jobs,
                       absl::FunctionRef<absl::Status(size_t, std::string&)> format);

}  // namespace gemmlogic::tools
