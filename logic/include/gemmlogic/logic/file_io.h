// Whole files in and out. Errors name the path and the cause.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// A file or pipe of up to limits::kFileBytes.
absl::StatusOr<std::string> ReadFile(const std::string& path);
// At most the first `bytes`.
absl::StatusOr<std::string> ReadFileStart(const std::string& path, size_t bytes);

struct MappedFile {
  absl::string_view bytes;
  std::shared_ptr<const void> owner;  // The bytes are there while it is.
};
// A regular file of any size, read-only. Pages are read when they are first touched.
absl::StatusOr<MappedFile> MapFile(const std::string& path);

// Whatever happens, `path` then holds either its old content or all of the new. An existing file
// keeps its permissions, and a symbolic link stays one.
absl::Status WriteFileAtomically(const std::string& path, absl::string_view content);

// "path: <what errno says>".
absl::Status SystemError(absl::string_view path, int error_number);

}  // namespace gemmlogic
