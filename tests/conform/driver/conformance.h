// One conformance run: a library's devices, their problems, and both sides' answers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "conform/common/comparison.h"
#include "conform/driver/upstream.h"

namespace gemmlogic::conform {

// What is asked of whom. docs/conformance.md describes the options.
struct RunOptions {
  Upstream upstream;
  std::string library;               // The installed library; by default that of the prefix.
  std::string profile;               // By default it is told from the library.
  std::vector<std::string> devices;  // By default, all that the library has logic for.
  std::string shapes;                // A shape file that replaces the drawn problems.
  std::string replay;                // A file of records that replaces upstream.
  size_t count = 2000;
  uint64_t seed = 1;
  size_t timed = 200;  // The most problems that are timed on each device.
};

// What a run found.
struct RunResult {
  Tally tally;
  std::string records;  // Upstream's answers, a line for each problem.
  // The time of each timed selection in nanoseconds.
  std::vector<int64_t> upstream_times;
  std::vector<int64_t> own_times;
};

// Makes the run, and reports its progress on standard error. It is an error if there is nothing to
// compare.
absl::StatusOr<RunResult> RunConformance(const RunOptions& options);

}  // namespace gemmlogic::conform
