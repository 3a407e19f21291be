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

// Opens a folder, less the hidden folders below it, or one file, as it is at `revision` of the
// current folder's repository. `path` starts at the repository's root, as it does for git; one that
// is not there, or that starts with "./", starts at the current folder. Content ids are blob ids.
// Links are followed within the revision. A submodule is an error that names it, and so is a link
// that leaves the revision and may stand for a folder.
//
// The error is NotFound if the revision has no such path, and InvalidArgument if there is no such
// revision. Reading a file whose blob the clone neither has nor can fetch is a DataLoss error.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenGitTree(absl::string_view revision,
                                                        absl::string_view path);

// Opens what `path`, a file or folder of any working tree, was at `revision`. It need not exist
// any more. The errors are those of OpenGitTree().
absl::StatusOr<std::unique_ptr<SourceTree>> OpenPastCheckout(absl::string_view revision,
                                                             const std::string& path);

// Opens `path` as OpenFolder() does, and gives blob ids to the files that git tracks and knows to
// be unmodified. Outside a working tree no file has an id.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenCheckout(const std::string& path);

// Returns REV if `name` has the form REV:PATH. The result is empty if it does not, and also if a
// file or folder of that name exists.
std::optional<std::string> RevisionOf(const std::string& name);

// Opens `name` with OpenGitTree() if RevisionOf() finds a revision in it, and else with
// OpenFolder().
absl::StatusOr<std::unique_ptr<SourceTree>> OpenSourceTree(const std::string& name);

}  // namespace gemmlogic
