#include "gemmlogic/logic/file_io.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/staged_file.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "model/descriptor.h"

namespace gemmlogic {
namespace {

absl::Status TooLarge(absl::string_view path) {
  return absl::ResourceExhaustedError(
      absl::StrCat(path, ": larger than the limit of ", limits::kFileBytes >> 20, " MiB"));
}

// Appends to `text` until it has `size` bytes or the file ends.
absl::Status ReadUpTo(const std::string& path, int file, size_t size, std::string& text) {
  // In pieces, so that what resize() clears is still in the cache when read() fills it.
  constexpr size_t kPieceBytes = size_t{128} << 10;
  size_t filled = text.size();
  text.reserve(size);
  while (filled < size) {
    text.resize(std::min(size, filled + kPieceBytes));
    const ssize_t count = ::read(file, text.data() + filled, text.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return SystemError(path, errno);
    filled += std::max<ssize_t>(count, 0);
  }
  text.resize(filled);
  return absl::OkStatus();
}

bool WriteAll(int file, absl::string_view content) {
  while (!content.empty()) {
    const ssize_t count = ::write(file, content.data(), content.size());
    if (count < 0 && errno != EINTR) return false;
    content.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

// Devices and pipes, such as /dev/stdout, cannot be replaced.
absl::Status WriteInPlace(const std::string& path, absl::string_view content) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  return file.valid() && WriteAll(file.get(), content) ? absl::OkStatus()
                                                       : SystemError(path, errno);
}

}  // namespace

absl::Status SystemError(absl::string_view path, int error_number) {
  return absl::Status(
      error_number == ENOENT ? absl::StatusCode::kNotFound : absl::StatusCode::kUnavailable,
      absl::StrCat(path, ": ", std::generic_category().message(error_number)));
}

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat facts = {};
  if (!file.valid() || ::fstat(file.get(), &facts) != 0) return SystemError(path, errno);
  if (static_cast<uint64_t>(facts.st_size) > limits::kFileBytes) return TooLarge(path);

  // One byte more than is expected shows whether the file has ended.
  std::string text;
  for (size_t size = facts.st_size;; size = std::min(size * 2 + 65536, limits::kFileBytes)) {
    GEMMLOGIC_RETURN_IF_ERROR(ReadUpTo(path, file.get(), size + 1, text));
    if (text.size() <= size) return text;
    if (size == limits::kFileBytes) return TooLarge(path);
  }
}

absl::StatusOr<std::string> ReadFileStart(const std::string& path, size_t bytes) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.valid()) return SystemError(path, errno);
  std::string text;
  GEMMLOGIC_RETURN_IF_ERROR(ReadUpTo(path, file.get(), bytes, text));
  return text;
}

absl::StatusOr<MappedFile> MapFile(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat facts = {};
  if (!file.valid() || ::fstat(file.get(), &facts) != 0) return SystemError(path, errno);
  if (!S_ISREG(facts.st_mode)) return SystemError(path, S_ISDIR(facts.st_mode) ? EISDIR : ENODEV);
  const auto size = static_cast<size_t>(facts.st_size);
  if (size == 0) return MappedFile();
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) return SystemError(path, errno);
  return MappedFile{{static_cast<const char*>(start), size},
                    {start, [size](void* mapped) { ::munmap(mapped, size); }}};
}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

absl::Status StagedFile::Write(const std::string& path, absl::string_view content) {
  struct stat old = {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  char resolved[PATH_MAX];
  path_ = path;
  target_ = exists && ::realpath(path.c_str(), resolved) ? resolved : path;

  // Hidden, so that one left by a killed process is never taken for logic.
  static std::atomic<uint64_t> attempts = 0;
  const std::string folder = target_.substr(0, target_.rfind('/') + 1);
  Descriptor file;
  while (!file.valid()) {
    std::string name = absl::StrCat(folder, ".gemmlogic-", ::getpid(), "-", attempts++, ".tmp");
    file.Reset(::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file.valid() && errno != EEXIST) return SystemError(path, errno);
    if (file.valid()) temporary_ = std::move(name);
  }
  keeps_owner_ = !exists || ::fchown(file.get(), old.st_uid, old.st_gid) == 0;
  const bool written = (!exists || ::fchmod(file.get(), old.st_mode & 07777) == 0) &&
                       WriteAll(file.get(), content) && ::fsync(file.get()) == 0;
  return written ? absl::OkStatus() : SystemError(path, errno);
}

absl::Status StagedFile::Commit() {
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) return SystemError(path_, errno);
  temporary_.clear();
  return absl::OkStatus();
}

absl::Status WriteFileAtomically(const std::string& path, absl::string_view content) {
  struct stat old = {};
  if (::stat(path.c_str(), &old) == 0 && !S_ISREG(old.st_mode)) return WriteInPlace(path, content);
  StagedFile file;
  GEMMLOGIC_RETURN_IF_ERROR(file.Write(path, content));
  return file.Commit();
}

}  // namespace gemmlogic
