#include "git_objects.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {

std::vector<std::string> GitCommand(const std::string& folder,
                                    const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {"git"};
  // In a git hook these are set, and would make any folder the root of the working tree.
  if (!folder.empty()) command = {"env", "-uGIT_DIR", "-uGIT_WORK_TREE", "git", "-C", folder};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

// One `git cat-file --batch`. It is spoken to through a socket, not a pipe, because a write to a
// socket whose reader has died can be kept from raising SIGPIPE.
class GitObjects::Process {
 public:
  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (id_ > 0) waitpid(id_, nullptr, 0);
    if (errors_ >= 0) close(errors_);
  }

  absl::Status Start(const std::string& folder) {
    std::array<int, 2> ends = {};
    errors_ = memfd_create("git-errors", MFD_CLOEXEC);
    if (errors_ < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      return SystemError("git", errno);
    }
    stream_ = fdopen(ends[0], "r");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_, STDERR_FILENO);
    std::vector<std::string> command =
        GitCommand(folder, {"cat-file", "--batch", "--follow-symlinks"});
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](auto& word) { return word.data(); });
    const int error =
        posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error == 0) return absl::OkStatus();
    return absl::FailedPreconditionError(SystemError("cannot run git", error).message());
  }

  // After an error other than NotFound the process is of no further use.
  absl::StatusOr<GitObject> Get(absl::string_view name, uint64_t bytes) {
    const std::string request = absl::StrCat(name, "\n");
    send(fileno(stream_), request.data(), request.size(), MSG_NOSIGNAL);
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string reply, ReadLine());
    if (absl::EndsWith(reply, " missing")) return absl::NotFoundError("no such object");

    // "ID TYPE SIZE", or for a link that leads nowhere "REASON SIZE".
    const std::vector<absl::string_view> words = absl::StrSplit(reply, ' ');
    uint64_t size = 0;
    if (words.size() > 3 || !absl::SimpleAtoi(words.back(), &size)) {
      return absl::InvalidArgumentError(absl::StrCat("git says: ", reply));
    }
    const uint64_t kept = std::min(size, bytes);
    if (kept > limits::kFileBytes) {
      return absl::ResourceExhaustedError(
          absl::StrCat("larger than the limit of ", limits::kFileBytes >> 20, " MiB"));
    }
    std::string content(kept, '\0');
    if (std::fread(content.data(), 1, kept, stream_) != kept || !Skip(size - kept + 1)) {
      return Ended();
    }
    if (words.size() < 3) return absl::NotFoundError("it leads to no file of the repository");
    return GitObject{std::string(words[0]), std::string(words[1]), std::move(content)};
  }

 private:
  absl::StatusOr<std::string> ReadLine() {
    std::string line;
    for (int c = std::fgetc(stream_); c != '\n'; c = std::fgetc(stream_)) {
      if (c == EOF) return Ended();
      line.push_back(static_cast<char>(c));
    }
    return line;
  }

  bool Skip(uint64_t bytes) {
    std::array<char, 1 << 16> ignored;
    while (bytes > 0) {
      const size_t step = std::min<uint64_t>(bytes, ignored.size());
      if (std::fread(ignored.data(), 1, step, stream_) != step) return false;
      bytes -= step;
    }
    return true;
  }

  // Git's last words.
  absl::Status Ended() const {
    std::string text(1024, '\0');
    text.resize(std::max<ssize_t>(pread(errors_, text.data(), text.size(), 0), 0));
    return absl::UnavailableError(absl::StrCat("git says: ", absl::StripAsciiWhitespace(text)));
  }

  pid_t id_ = 0;
  FILE* stream_ = nullptr;
  int errors_ = -1;
};

GitObjects::GitObjects(std::string folder) : folder_(std::move(folder)) {}
GitObjects::~GitObjects() = default;

absl::StatusOr<GitObject> GitObjects::Get(absl::string_view name, uint64_t bytes) {
  if (name.find_first_of(absl::string_view("\n\0", 2)) != absl::string_view::npos) {
    return absl::InvalidArgumentError("a revision or path cannot hold a line break");
  }
  std::unique_ptr<Process> process;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    process = std::move(idle_.back());
    idle_.pop_back();
  }
  if (process == nullptr) {
    process = std::make_unique<Process>();
    GEMMLOGIC_RETURN_IF_ERROR(process->Start(folder_));
  }
  absl::StatusOr<GitObject> object = process->Get(name, bytes);
  if (object.ok() || absl::IsNotFound(object.status())) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(process));
  }
  return object;
}

}  // namespace gemmlogic
