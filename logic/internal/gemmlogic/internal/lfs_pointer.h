// Recognises the few lines of text that a clone without Git LFS has in place of a large file. This
// header is not installed.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// Every pointer starts with this.
inline constexpr absl::string_view kLfsPointerStart = "version https://git-lfs";

// Returns an error that says so if `content` is, or starts, a Git LFS pointer.
inline absl::Status CheckNotLfsPointer(absl::string_view content) {
  if (!absl::StartsWith(content, kLfsPointerStart)) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "this is a Git LFS pointer and not the file itself; `git lfs pull` puts that in the working "
      "tree");
}

}  // namespace gemmlogic
