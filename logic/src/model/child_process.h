// The one place where another program is started.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/descriptor.h"

namespace gemmlogic {

// A running program whose standard error is kept in memory.
class ChildProcess {
 public:
  ChildProcess() = default;
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Waits for the program if Wait() has not, so its input has to be at an end by then.
  ~ChildProcess();

  // Starts the program arguments[0] from PATH, without a shell, with the descriptors `input` and
  // `output` as its standard input and output. It may be called once. An error names the program.
  absl::Status Start(const std::vector<std::string>& arguments, int input, int output);

  // Waits for a program that was started, and returns its status as ProcessResult::exit_status.
  absl::StatusOr<int> Wait();

  // Returns what the program has written to standard error so far.
  std::string Errors() const;

 private:
  std::string name_;
  pid_t id_ = 0;  // It is 0 unless there is a program to wait for.
  Descriptor errors_;
};

}  // namespace gemmlogic
