#include "gemmlogic/internal/file_batch.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::editor {
namespace {

absl::Status LeftAsItIs(absl::string_view path, absl::string_view why) {
  return absl::FailedPreconditionError(absl::StrCat(path, ": left as it is, since ", why));
}

// A rename asks only the folder for leave, and root needs none, so the mode is looked at too.
absl::Status CheckWritable(const std::string& path) {
  struct stat facts = {};
  if (::stat(path.c_str(), &facts) != 0) return absl::OkStatus();
  if (!S_ISREG(facts.st_mode)) return LeftAsItIs(path, "it is not a regular file");
  const bool writable = (facts.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0;
  if (!writable || ::access(path.c_str(), W_OK) != 0) return LeftAsItIs(path, "it is read-only");
  return absl::OkStatus();
}

}  // namespace

FileBatch::~FileBatch() {
  entries_.clear();
  for (size_t i = made_folders_.size(); i-- > 0;) ::rmdir(made_folders_[i].c_str());
}

absl::Status FileBatch::MakeFolders(const std::string& path) {
  for (size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    std::string folder = path.substr(0, end);
    if (::access(folder.c_str(), F_OK) == 0) continue;
    if (::mkdir(folder.c_str(), 0777) != 0) return SystemError(folder, errno);
    made_folders_.push_back(std::move(folder));
  }
  return absl::OkStatus();
}

absl::Status FileBatch::Add(const std::string& path, std::optional<absl::string_view> old_text,
                            absl::string_view text) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckWritable(path));
  if (dry_run_) return absl::OkStatus();
  std::unique_lock lock(mutex_);
  if (!old_text) GEMMLOGIC_RETURN_IF_ERROR(MakeFolders(path));
  Entry& entry = entries_.emplace_back();
  lock.unlock();
  entry.path = path;
  if (old_text) entry.old_hash = StableHash(*old_text);
  GEMMLOGIC_RETURN_IF_ERROR(entry.staged.Write(path, text));
  return entry.staged.keeps_owner() ? absl::OkStatus()
                                    : LeftAsItIs(path, "it would get another owner or group");
}

absl::Status FileBatch::Commit() {
  for (const Entry& entry : entries_) {
    const absl::StatusOr<std::string> text = ReadFile(entry.path);
    const auto hash = text.ok() ? std::optional(StableHash(*text)) : std::nullopt;
    if (hash != entry.old_hash)
      return LeftAsItIs(entry.path, "another program has just changed it");
  }
  for (Entry& entry : entries_) GEMMLOGIC_RETURN_IF_ERROR(entry.staged.Commit());
  made_folders_.clear();
  return absl::OkStatus();
}

}  // namespace gemmlogic::editor
