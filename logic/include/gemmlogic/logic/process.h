#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

struct ProcessResult {
  int exit_status = 0;  // 128 and the signal's number if one ended it.
  std::string out;
  std::string err;
};

// Runs a program from PATH, without a shell, and waits. An error means that it did not start.
absl::StatusOr<ProcessResult> RunProcess(const std::vector<std::string>& arguments,
                                         absl::string_view input = {});

}  // namespace gemmlogic
