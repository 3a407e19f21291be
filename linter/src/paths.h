// Paths. <filesystem> is slow to compile, so it stays behind this.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/linter.h"

namespace gemmlogic::lint {

// Absolute, without dots or a closing slash. Symbolic links stay, since their names count.
std::string Absolute(const std::string& path);
// The short way to an absolute path: from the current folder, if it lies below that.
std::string ForDisplay(const std::string& location);
bool Exists(const std::string& path);
bool IsFolder(const std::string& path);

// These take absolute paths. The root is "/".
std::string Parent(absl::string_view location);
absl::string_view BaseName(absl::string_view location);
std::string Join(absl::string_view folder, absl::string_view relative);
bool IsBelow(absl::string_view location, absl::string_view folder);
// `location` must be below `folder`.
std::string RelativeTo(absl::string_view location, absl::string_view folder);
bool Matches(const PathPatterns& patterns, const std::string& location);

}  // namespace gemmlogic::lint
