// Git keeps a folder as a tree object: a record "MODE NAME\0ID" for each item, with the id in
// binary. A link is a blob that holds the path of its target, and a submodule is the id of a commit
// that another repository has. Git's own listing looks behind neither, so the walk reads the trees.
//
//   logic/Equality/a.yaml           is listed as Equality/a.yaml
//   logic/Range -> ../shared/Range  has its files listed below Range/
//   logic/again -> .                leads to a folder that is listed already
//   logic/vendor, a submodule       is an error

#include "git_walk.h"

#include <deque>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

GitEntry::Kind KindOfMode(absl::string_view mode) {
  if (mode == "40000" || mode == "040000") return GitEntry::Kind::kFolder;
  if (mode == "120000") return GitEntry::Kind::kLink;
  return mode == "160000" ? GitEntry::Kind::kSubmodule : GitEntry::Kind::kFile;
}

absl::Status SubmoduleError(const GitEntry& entry) {
  return absl::FailedPreconditionError(
      absl::StrCat(Quoted(entry.path),
                   " is a submodule, whose files this revision does not hold; give a path beside "
                   "it, or run the command inside it"));
}

absl::Status LeavesRepository() {
  return absl::FailedPreconditionError("it leads out of the repository");
}

// An object that a tree names has to be there, so its absence must not pass for that of a path.
absl::StatusOr<std::string> ContentOf(GitObjects& objects, const GitEntry& entry) {
  absl::StatusOr<GitObject> object = objects.Get(entry.id, UINT64_MAX);
  if (object.ok()) return std::move(object->content);
  return absl::DataLossError(
      absl::StrCat("this clone cannot give ", Quoted(entry.path), ": ", object.status().message()));
}

}  // namespace

absl::StatusOr<std::map<std::string, GitEntry>> ParseGitTree(const GitEntry& folder,
                                                             absl::string_view content) {
  const size_t id_bytes = folder.id.size() / 2;
  std::map<std::string, GitEntry> children;
  for (absl::string_view rest = content; !rest.empty();) {
    const size_t space = rest.find(' ');
    const size_t end = rest.find('\0');
    if (end == absl::string_view::npos || space > end || rest.size() - end - 1 < id_bytes) {
      return absl::DataLossError(absl::StrCat("git's tree ", folder.id, " is damaged"));
    }
    const std::string name(rest.substr(space + 1, end - space - 1));
    children[name] = {KindOfMode(rest.substr(0, space)),
                      absl::StrCat(folder.path, folder.path.empty() ? "" : "/", name),
                      absl::BytesToHexString(rest.substr(end + 1, id_bytes))};
    rest.remove_prefix(end + 1 + id_bytes);
  }
  return children;
}

absl::StatusOr<const GitWalk::Children*> GitWalk::ChildrenOf(const GitEntry& folder) {
  if (const auto known = folders_.find(folder.path); known != folders_.end()) return &known->second;
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string content, ContentOf(objects_, folder));
  GEMMLOGIC_ASSIGN_OR_RETURN(Children children, ParseGitTree(folder, content));
  return &folders_.emplace(folder.path, std::move(children)).first->second;
}

absl::StatusOr<GitEntry> GitWalk::Resolve(absl::string_view path) {
  constexpr int kMostLinks = 40;  // As on Linux.
  std::vector<GitEntry> way = {{.id = root_}};
  std::deque<std::string> names = absl::StrSplit(path, '/');
  for (int links = 0; !names.empty();) {
    const std::string name = std::move(names.front());
    names.pop_front();
    if (name.empty() || name == ".") continue;
    if (way.back().kind != GitEntry::Kind::kFolder) return absl::NotFoundError("it leads nowhere");
    if (name == "..") {
      way.pop_back();
      if (way.empty()) return LeavesRepository();
      continue;
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const Children* children, ChildrenOf(way.back()));
    const auto child = children->find(name);
    if (child == children->end()) return absl::NotFoundError("it leads nowhere");
    const GitEntry& entry = child->second;
    if (entry.kind == GitEntry::Kind::kSubmodule) return SubmoduleError(entry);
    if (entry.kind != GitEntry::Kind::kLink) {
      way.push_back(entry);
      continue;
    }
    if (++links > kMostLinks) return absl::FailedPreconditionError("its links form a loop");
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string target, ContentOf(objects_, entry));
    if (target.starts_with('/')) return LeavesRepository();
    const std::vector<std::string> detour = absl::StrSplit(target, '/');
    names.insert(names.begin(), detour.begin(), detour.end());
  }
  return std::move(way.back());
}

absl::StatusOr<GitListing> GitWalk::List(const GitEntry& folder) {
  GitListing listing;
  listed_.clear();
  GEMMLOGIC_RETURN_IF_ERROR(AddFolder(folder, "", listing));
  return listing;
}

// As in OpenFolder(), links come last and no folder is listed twice.
absl::Status GitWalk::AddFolder(const GitEntry& folder, const std::string& prefix,
                                GitListing& listing) {
  if (!listed_.insert(folder.path).second) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(const Children* children, ChildrenOf(folder));
  for (const bool links : {false, true}) {
    for (const auto& [name, entry] : *children) {
      if ((entry.kind == GitEntry::Kind::kLink) != links) continue;
      GEMMLOGIC_RETURN_IF_ERROR(Add(entry, prefix + name, listing));
    }
  }
  return absl::OkStatus();
}

absl::Status GitWalk::Add(const GitEntry& entry, const std::string& path, GitListing& listing) {
  const bool hidden = path[path.rfind('/') + 1] == '.';
  switch (entry.kind) {
    case GitEntry::Kind::kFile:
      listing.files.push_back({path, entry.id});
      return absl::OkStatus();
    case GitEntry::Kind::kFolder:
      return hidden ? absl::OkStatus() : AddFolder(entry, path + '/', listing);
    case GitEntry::Kind::kSubmodule:
      return hidden ? absl::OkStatus() : SubmoduleError(entry);
    case GitEntry::Kind::kLink:
      break;
  }
  const absl::StatusOr<GitEntry> target = Resolve(entry.path);
  if (target.ok()) return Add(*target, path, listing);
  // With the name of a logic file or a kernel, it fails when it is read, as it does in a checkout.
  if (hidden || IsLogicPath(path) || absl::EndsWith(path, ".s")) {
    listing.files.push_back({path, ""});
    listing.dead_links[path] = target.status();
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(absl::StrCat(
      "the link ", Quoted(entry.path), " cannot be followed in git: ", target.status().message()));
}

}  // namespace gemmlogic
