// Replaces several files, all of them or none. This header is not installed.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/internal/staged_file.h"

namespace gemmlogic::editor {

// New texts that wait on the disk until all are there, so a full disk changes no file. A kill
// during Commit() may leave some files old and others new, but each is whole.
class FileBatch {
 public:
  // In a dry run the files are checked, and nothing is written.
  explicit FileBatch(bool dry_run = false) : dry_run_(dry_run) {}
  // Removes what was not committed, and the folders that were made for it.
  ~FileBatch();

  // Stages `text` for `path`, from any thread. `old_text` is what the file held when it was read,
  // or nothing if there was no file. It is an error if the file is read-only, is not a regular one,
  // or cannot keep its owner.
  absl::Status Add(const std::string& path, std::optional<absl::string_view> old_text,
                   absl::string_view text);

  // Replaces the files. If one of them no longer holds its old text, none is replaced.
  absl::Status Commit();

 private:
  struct Entry {
    std::string path;
    std::optional<uint64_t> old_hash;
    StagedFile staged;
  };

  absl::Status MakeFolders(const std::string& path);

  const bool dry_run_;
  std::mutex mutex_;
  std::deque<Entry> entries_;
  std::vector<std::string> made_folders_;
};

}  // namespace gemmlogic::editor
