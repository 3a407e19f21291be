// Follows paths through the folders of one git revision, as the system does through a checkout.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/source_tree.h"
#include "git_objects.h"

namespace gemmlogic {

// One item of a folder in git.
struct GitEntry {
  enum class Kind : uint8_t { kFile, kFolder, kLink, kSubmodule };

  Kind kind = Kind::kFolder;
  // Its path from the repository's root, which leads through no link.
  std::string path;
  std::string id;
};

// Returns the items of `folder` by name. `content` is that of its tree object.
absl::StatusOr<std::map<std::string, GitEntry>> ParseGitTree(const GitEntry& folder,
                                                             absl::string_view content);

// The files below a folder.
struct GitListing {
  std::vector<SourceFile> files;
  // For the path of each link among them that leads to no file of the revision, this says why.
  std::map<std::string, absl::Status> dead_links;
};

// A walk reads the folders of one revision. It is not thread-safe.
class GitWalk {
 public:
  // `root` is the id of the revision's tree. `objects` must outlive the walk.
  GitWalk(GitObjects& objects, std::string root) : objects_(objects), root_(std::move(root)) {}

  // Returns the file or folder at `path`, which starts at the root, after following every link. The
  // error is NotFound if there is none, and another one if the way leaves the revision.
  absl::StatusOr<GitEntry> Resolve(absl::string_view path);

  // Returns the files that OpenFolder() would list in a checkout of `folder`, in no order. A
  // submodule is an error that names it, and so is a dead link that may stand for a folder.
  absl::StatusOr<GitListing> List(const GitEntry& folder);

 private:
  using Children = std::map<std::string, GitEntry>;

  absl::StatusOr<const Children*> ChildrenOf(const GitEntry& folder);
  absl::Status AddFolder(const GitEntry& folder, const std::string& prefix, GitListing& listing);
  absl::Status Add(const GitEntry& entry, const std::string& path, GitListing& listing);

  GitObjects& objects_;
  std::string root_;
  // Both of these know a folder by GitEntry::path.
  std::map<std::string, Children> folders_;
  std::set<std::string> listed_;
};

}  // namespace gemmlogic
