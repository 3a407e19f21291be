// The two halves of replacing a file atomically. This header is not installed.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// New content that waits on the disk, in a hidden file beside the one that it is to replace. Unless
// it is committed, it is removed with this object.
class StagedFile {
 public:
  StagedFile() = default;
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  // Stages the content of `path`, which is a regular file, a link to one, or not there. The content
  // gets the old file's mode, and its owner if this process may give it that.
  absl::Status Write(const std::string& path, absl::string_view content);

  // Returns false if committing would give the file another owner or group.
  bool keeps_owner() const { return keeps_owner_; }

  // Puts the content in the file's place, in one step.
  absl::Status Commit();

 private:
  std::string path_;
  std::string target_;
  std::string temporary_;
  bool keeps_owner_ = true;
};

}  // namespace gemmlogic
