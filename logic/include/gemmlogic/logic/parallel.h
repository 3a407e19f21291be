#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace gemmlogic {

// Calls work(0) to work(count - 1), started in that order, on `jobs` threads; 0 is one for each
// core that the process may use. An exception in `work` stops the rest and is thrown again here.
void ParallelFor(size_t count, int jobs, absl::FunctionRef<void(size_t)> work);

}  // namespace gemmlogic
