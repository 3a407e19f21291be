// Operations on paths. <filesystem> is slow to compile, so it stays behind this header.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/linter.h"

namespace gemmlogic::lint {

// Returns `path` as an absolute one, without dots or a closing slash. Symbolic links stay, since
// their names count.
std::string Absolute(const std::string& path);

// Returns an absolute path from the current folder if it lies below that, and otherwise as it is.
std::string ForDisplay(const std::string& location);

// These two follow links, and return false for a path that cannot be examined.
bool Exists(const std::string& path);
bool IsFolder(const std::string& path);

// Returns the folder that holds an absolute path. The parent of "/" is "/".
std::string Parent(absl::string_view location);

// Returns the part of a path after its last slash, or all of it if it has none.
absl::string_view BaseName(absl::string_view location);

// Returns `relative` below `folder`, with one slash between them.
std::string Join(absl::string_view folder, absl::string_view relative);

// Returns whether `location` lies in `folder`, at any depth. Both must be absolute.
bool IsBelow(absl::string_view location, absl::string_view folder);

// Returns the nearest folder that is, or holds, each of two absolute folders.
std::string CommonFolder(std::string a, absl::string_view b);

// Returns the path from the absolute `folder` to any absolute `location`, with ".." where needed.
std::string WayFrom(const std::string& folder, const std::string& location);

// Returns the path from `folder` to `location`, which must be below it.
std::string RelativeTo(absl::string_view location, absl::string_view folder);

// Returns whether any of `patterns` picks the file at the absolute path `location`.
bool Matches(const PathPatterns& patterns, const std::string& location);

}  // namespace gemmlogic::lint
