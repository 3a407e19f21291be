// Running other programs.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// How a program ended, and what it wrote to standard output and standard error.
struct ProcessResult {
  // The program's exit status, or 128 plus the number of the signal that ended it.
  int exit_status = 0;
  std::string out;
  std::string err;
};

// Runs the program arguments[0] from PATH, without a shell and with `input` as its standard input,
// and waits for it. An error means that it did not start; a failure of the program itself shows in
// the result's exit status.
absl::StatusOr<ProcessResult> RunProcess(const std::vector<std::string>& arguments,
                                         absl::string_view input = {});

}  // namespace gemmlogic
