// Source trees in git, through the git program. Part of gemmlogic::readers. Nothing here changes
// the working tree or the index. In a partial clone, git fetches each file that is read.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/source_tree.h"

namespace gemmlogic {

// A folder, less the hidden folders below it, or one file, as it is at `revision` of the current
// folder's repository. `path` starts at the repository's root, as it does for git; one that is not
// there, or that starts with "./", starts at the current folder. Content ids are blob ids.
//
// NotFound if the revision has no such path, and InvalidArgument if there is no such revision.
// Reading a file whose blob the clone neither has nor can fetch is a DataLoss error.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenGitTree(absl::string_view revision,
                                                        absl::string_view path);

// What a file or folder of any working tree, `path`, was at `revision`. Errors are as above.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenPastCheckout(absl::string_view revision,
                                                             const std::string& path);

// OpenFolder(), with blob ids for the files that git tracks and knows to be unmodified.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenCheckout(const std::string& path);

// REV, if `name` is no file or folder that exists and has the form REV:PATH.
std::optional<std::string> RevisionOf(const std::string& name);

// A file or folder that exists, else REV:PATH.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenSourceTree(const std::string& name);

}  // namespace gemmlogic
