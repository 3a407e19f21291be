// Whole files in and out. Errors name the path and the cause.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// Returns the content of a file or pipe. One of more than limits::kFileBytes is an error.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Returns the first `bytes` of a file, or all of it if it is shorter.
absl::StatusOr<std::string> ReadFileStart(const std::string& path, size_t bytes);

// A file that is mapped into memory.
struct MappedFile {
  absl::string_view bytes;
  // The bytes stay valid for as long as this or a copy of it lives.
  std::shared_ptr<const void> owner;
};

// Maps a regular file of any size, read-only. Its pages are read when they are first touched.
absl::StatusOr<MappedFile> MapFile(const std::string& path);

// Creates or replaces a file. Whatever happens, `path` then holds either its old content or all of
// the new. An existing file keeps its permissions, and a symbolic link stays one.
absl::Status WriteFileAtomically(const std::string& path, absl::string_view content);

// Returns the error for a failed system call, with the message "path: <what errno says>".
absl::Status SystemError(absl::string_view path, int error_number);

}  // namespace gemmlogic
