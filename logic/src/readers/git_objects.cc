#include "git_objects.h"

#include <sys/socket.h>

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
#include "model/child_process.h"
#include "model/descriptor.h"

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
  // Git ends when its input does, and `git_` then waits for it.
  ~Process() {
    if (stream_ != nullptr) std::fclose(stream_);
  }

  absl::Status Start(const std::string& folder) {
    std::array<int, 2> ends = {};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      return SystemError("git", errno);
    }
    stream_ = fdopen(ends[0], "r");
    const Descriptor far_end(ends[1]);
    const absl::Status started =
        git_.Start(GitCommand(folder, {"cat-file", "--batch"}), far_end.get(), far_end.get());
    if (started.ok()) return absl::OkStatus();
    return absl::FailedPreconditionError(absl::StrCat("cannot run ", started.message()));
  }

  // After an error other than NotFound the process is of no further use.
  absl::StatusOr<GitObject> Get(absl::string_view name, uint64_t bytes) {
    const std::string request = absl::StrCat(name, "\n");
    send(fileno(stream_), request.data(), request.size(), MSG_NOSIGNAL);
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string reply, ReadLine());
    if (absl::EndsWith(reply, " missing")) return absl::NotFoundError("no such object");

    // "ID TYPE SIZE".
    const std::vector<absl::string_view> words = absl::StrSplit(reply, ' ');
    uint64_t size = 0;
    if (words.size() != 3 || !absl::SimpleAtoi(words.back(), &size)) {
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

  // Returns the error for a git that has stopped answering, with its last words.
  absl::Status Ended() const {
    constexpr size_t kLongestMessage = 1024;
    const std::string text = git_.Errors().substr(0, kLongestMessage);
    return absl::UnavailableError(absl::StrCat("git says: ", absl::StripAsciiWhitespace(text)));
  }

  ChildProcess git_;
  FILE* stream_ = nullptr;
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
