#include "gemmlogic/logic/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "model/child_process.h"

namespace gemmlogic {
namespace {

// What a shell adds to the number of the signal that ended a program.
constexpr int kSignalStatus = 128;

// A file in memory, unlike a pipe, never blocks either side.
int NewMemoryFile() { return ::memfd_create("gemmlogic", MFD_CLOEXEC); }

std::string Content(const Descriptor& file) {
  struct stat facts = {};
  ::fstat(file.get(), &facts);
  std::string text(facts.st_size, '\0');
  const ssize_t count = ::pread(file.get(), text.data(), text.size(), 0);
  text.resize(count < 0 ? 0 : count);
  return text;
}

}  // namespace

ChildProcess::~ChildProcess() {
  if (id_ != 0) Wait().IgnoreError();
}

absl::Status ChildProcess::Start(const std::vector<std::string>& arguments, int input, int output) {
  name_ = arguments.front();
  errors_.Reset(NewMemoryFile());
  if (!errors_.valid()) return SystemError(name_, errno);
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) {
    pointers.push_back(const_cast<char*>(argument.c_str()));
  }
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
  pid_t id = 0;
  const int error = ::posix_spawnp(&id, pointers[0], &actions, nullptr, pointers.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return SystemError(name_, error);
  id_ = id;
  return absl::OkStatus();
}

absl::StatusOr<int> ChildProcess::Wait() {
  const pid_t id = std::exchange(id_, 0);
  int status = 0;
  while (::waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) return SystemError(name_, errno);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalStatus + WTERMSIG(status);
}

std::string ChildProcess::Errors() const { return Content(errors_); }

absl::StatusOr<ProcessResult> RunProcess(const std::vector<std::string>& arguments,
                                         absl::string_view input) {
  if (arguments.empty()) return absl::InvalidArgumentError("no program to run");
  const Descriptor in(NewMemoryFile());
  const Descriptor out(NewMemoryFile());
  if (!in.valid() || !out.valid() ||
      ::pwrite(in.get(), input.data(), input.size(), 0) != static_cast<ssize_t>(input.size())) {
    return SystemError(arguments.front(), errno);
  }
  ChildProcess child;
  GEMMLOGIC_RETURN_IF_ERROR(child.Start(arguments, in.get(), out.get()));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int exit_status, child.Wait());
  return ProcessResult{exit_status, Content(out), child.Errors()};
}

}  // namespace gemmlogic
