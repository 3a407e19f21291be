#include "gemmlogic/logic/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "descriptor.h"
#include "gemmlogic/logic/file_io.h"

namespace gemmlogic {
namespace {

std::string Content(const Descriptor& file) {
  struct stat facts = {};
  ::fstat(file.get(), &facts);
  std::string text(facts.st_size, '\0');
  const ssize_t count = ::pread(file.get(), text.data(), text.size(), 0);
  text.resize(count < 0 ? 0 : count);
  return text;
}

}  // namespace

absl::StatusOr<ProcessResult> RunProcess(const std::vector<std::string>& arguments,
                                         absl::string_view input) {
  // Files in memory, unlike pipes, never block either side.
  const Descriptor streams[] = {Descriptor(::memfd_create("in", MFD_CLOEXEC)),
                                Descriptor(::memfd_create("out", MFD_CLOEXEC)),
                                Descriptor(::memfd_create("err", MFD_CLOEXEC))};
  if (::pwrite(streams[0].get(), input.data(), input.size(), 0) !=
      static_cast<ssize_t>(input.size())) {
    return SystemError(arguments.front(), errno);
  }
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) {
    pointers.push_back(const_cast<char*>(argument.c_str()));
  }
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) ::posix_spawn_file_actions_adddup2(&actions, streams[i].get(), i);
  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return SystemError(arguments.front(), error);

  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return SystemError(arguments.front(), errno);
  }
  return ProcessResult{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                       Content(streams[1]), Content(streams[2])};
}

}  // namespace gemmlogic
