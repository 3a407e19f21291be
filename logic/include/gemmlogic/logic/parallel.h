// Loops whose turns run on several threads.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace gemmlogic {

// Calls work(0) to work(count - 1), started in that order, on `jobs` threads; 0 is one for each
// core that the process may use. An exception in `work` stops the rest and is thrown again here.
void ParallelFor(size_t count, int jobs, absl::FunctionRef<void(size_t)> work);

// Runs work that can fail as ParallelFor() does. Returns the error of the lowest index, whatever
// the threads do, or OK. No work is started above an index that has failed.
absl::Status TryParallelFor(size_t count, int jobs, absl::FunctionRef<absl::Status(size_t)> work);

}  // namespace gemmlogic
