#include "gemmlogic/logic/git_tree.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/git_place.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/status_macros.h"
#include "git_objects.h"
#include "git_walk.h"

namespace gemmlogic {
namespace {

constexpr absl::string_view kLinkMode = "120000";

absl::StatusOr<std::string> RunGit(const std::string& folder,
                                   const std::vector<std::string>& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(ProcessResult result, RunProcess(GitCommand(folder, arguments)));
  if (result.exit_status == 0) return std::move(result.out);
  return absl::UnavailableError(absl::StrCat("git says: ", absl::StripAsciiWhitespace(result.err)));
}

// One record of `ls-files -z`: some words, a tab and a path.
struct Record {
  std::vector<absl::string_view> words;
  absl::string_view path;
};

std::vector<Record> ParseRecords(absl::string_view listing) {
  std::vector<Record> records;
  for (const absl::string_view text : absl::StrSplit(listing, '\0', absl::SkipEmpty())) {
    const size_t tab = text.find('\t');
    records.push_back({absl::StrSplit(text.substr(0, tab), ' '), text.substr(tab + 1)});
  }
  return records;
}

// Returns the blob ids of the unmodified files below `folder`, by path. There are none outside a
// working tree.
std::map<std::string, std::string> UnmodifiedFiles(const std::string& folder) {
  const std::string listing =
      RunGit(folder, {"ls-files", "-z", "-v", "--stage", "--cached", "--modified"}).value_or("");
  std::map<std::string, std::string> ids;
  for (const auto& [words, path] : ParseRecords(listing)) {
    // "TAG MODE ID STAGE". A modified file is listed a second time, under another tag than H, as
    // is one that git has been told not to look at.
    if (words[0] == "H" && words[1] != kLinkMode) {
      ids.emplace(path, words[2]);
    } else {
      ids.erase(std::string(path));
    }
  }
  return ids;
}

bool StartsAtCurrentFolder(absl::string_view path) {
  const absl::string_view first = path.substr(0, path.find('/'));
  return first == "." || first == "..";
}

std::string Below(absl::string_view folder, absl::string_view path) {
  const bool open = folder.empty() || folder.back() == '/' || folder.back() == ':';
  return absl::StrCat(folder, open ? "" : "/", path);
}

class GitTree final : public SourceTree {
 public:
  // `folder` is as for GitCommand().
  GitTree(std::string name, const std::string& folder)
      : name_(std::move(name)), folder_(folder), objects_(folder) {}

  // Finds `path` in `revision`, from the root or else from the current folder.
  absl::Status Locate(absl::string_view revision, absl::string_view path) {
    const absl::StatusOr<GitObject> root = objects_.Get(absl::StrCat(revision, "^{tree}"), 0);
    if (absl::IsNotFound(root.status())) {
      return absl::InvalidArgumentError(absl::StrCat(name_, ": git knows no revision ",
                                                     Quoted(revision),
                                                     "; a shallow clone may have to fetch it"));
    }
    if (!root.ok()) return Annotate(name_, root.status());
    walk_.emplace(objects_, root->id);

    const absl::StatusOr<std::string> printed = RunGit(folder_, {"rev-parse", "--show-prefix"});
    if (!printed.ok()) return Annotate(name_, printed.status());
    const absl::string_view here = absl::StripSuffix(*printed, "\n");
    std::string up = Below(folder_, "./");
    for (auto depth = std::ranges::count(here, '/'); depth > 0; --depth) up += "../";

    absl::StatusOr<GitEntry> top = absl::NotFoundError("");
    std::string from_root(path);
    if (!StartsAtCurrentFolder(path)) top = walk_->Resolve(from_root);
    if (absl::IsNotFound(top.status())) {
      from_root = absl::StrCat(here, path);
      top = walk_->Resolve(from_root);
    }
    if (absl::IsNotFound(top.status())) {
      return absl::NotFoundError(
          absl::StrCat(name_, ": revision ", Quoted(revision), " has no such file or folder"));
    }
    if (!top.ok()) return Annotate(name_, top.status());
    top_ = *std::move(top);
    place_ = {up + from_root, top_.kind == GitEntry::Kind::kFolder};
    return absl::OkStatus();
  }

  // Locates `path`, and lists its files.
  absl::Status Open(absl::string_view revision, absl::string_view path) {
    GEMMLOGIC_RETURN_IF_ERROR(Locate(revision, path));
    if (!place_.is_folder) {
      listing_.files.push_back({place_.path.substr(place_.path.rfind('/') + 1), top_.id});
      return absl::OkStatus();
    }
    absl::StatusOr<GitListing> listing = walk_->List(top_);
    if (!listing.ok()) return Annotate(name_, listing.status());
    listing_ = *std::move(listing);
    std::ranges::sort(listing_.files, {}, &SourceFile::path);
    return absl::OkStatus();
  }

  const GitPlace& place() const { return place_; }

  const std::vector<SourceFile>& files() const override { return listing_.files; }

  absl::StatusOr<std::string> Read(const SourceFile& file) const override {
    return ReadBlob(file, UINT64_MAX);
  }

  // Git can only unpack a whole blob, so a copy in the working tree is a hundred times quicker.
  absl::StatusOr<std::string> ReadStart(const SourceFile& file, size_t bytes) const override {
    std::call_once(copies_found_, [this] { FindCopies(); });
    const auto copy = copies_.find(file.content_id);
    return copy == copies_.end() ? ReadBlob(file, bytes) : ReadFileStart(copy->second, bytes);
  }

  std::string DisplayPath(const SourceFile& file) const override {
    return place_.is_folder ? Below(name_, file.path) : name_;
  }

 private:
  void FindCopies() const {
    if (!place_.is_folder) return;
    for (const auto& [path, id] : UnmodifiedFiles(place_.path)) {
      copies_.emplace(id, Below(place_.path, path));
    }
  }

  absl::StatusOr<std::string> ReadBlob(const SourceFile& file, uint64_t bytes) const {
    if (const auto link = listing_.dead_links.find(file.path); link != listing_.dead_links.end()) {
      return Annotate(DisplayPath(file), link->second);
    }
    absl::StatusOr<GitObject> blob = objects_.Get(file.content_id, bytes);
    if (blob.ok()) return std::move(blob->content);
    if (!absl::IsNotFound(blob.status())) return Annotate(DisplayPath(file), blob.status());
    return absl::DataLossError(absl::StrCat(
        DisplayPath(file), ": this clone lists the file but does not hold its content (blob ",
        file.content_id, "); fetch it, or use a full clone"));
  }

  std::string name_;  // REV:PATH, as it was given.
  std::string folder_;
  mutable GitObjects objects_;
  std::optional<GitWalk> walk_;
  GitEntry top_;
  GitPlace place_;
  GitListing listing_;
  mutable std::once_flag copies_found_;
  mutable std::map<std::string, std::string> copies_;  // Paths in the working tree, by blob id.
};

class Checkout final : public SourceTree {
 public:
  Checkout(std::unique_ptr<SourceTree> folder, const std::map<std::string, std::string>& ids)
      : folder_(std::move(folder)), files_(folder_->files()) {
    for (SourceFile& file : files_) {
      if (const auto id = ids.find(file.path); id != ids.end()) file.content_id = id->second;
    }
  }

  const std::vector<SourceFile>& files() const override { return files_; }
  absl::StatusOr<std::string> Read(const SourceFile& file) const override {
    return folder_->Read(file);
  }
  absl::StatusOr<std::string> ReadStart(const SourceFile& file, size_t bytes) const override {
    return folder_->ReadStart(file, bytes);
  }
  std::string DisplayPath(const SourceFile& file) const override {
    return folder_->DisplayPath(file);
  }
  std::string DiskPath(const SourceFile& file) const override { return folder_->DiskPath(file); }

 private:
  std::unique_ptr<SourceTree> folder_;
  std::vector<SourceFile> files_;
};

// Opens `path` at `revision` of the repository that holds the nearest real folder at or above it.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenFromNearestFolder(const std::string& name,
                                                                  absl::string_view revision,
                                                                  const std::string& path) {
  std::string folder = path.starts_with('/') ? path : "./" + path;
  std::string rest;
  struct stat facts = {};
  while (!folder.empty() &&
         (folder.back() == '/' || lstat(folder.c_str(), &facts) != 0 || !S_ISDIR(facts.st_mode))) {
    const size_t slash = folder.rfind('/');
    if (slash == std::string::npos) break;
    rest.insert(0, folder, slash);
    folder.resize(slash);
  }
  auto tree = std::make_unique<GitTree>(name, folder + "/");
  GEMMLOGIC_RETURN_IF_ERROR(tree->Open(revision, "." + rest));
  return tree;
}

}  // namespace

absl::StatusOr<std::unique_ptr<SourceTree>> OpenGitTree(absl::string_view revision,
                                                        absl::string_view path) {
  auto tree = std::make_unique<GitTree>(absl::StrCat(revision, ":", path), "");
  GEMMLOGIC_RETURN_IF_ERROR(tree->Open(revision, path));
  return tree;
}

absl::StatusOr<std::unique_ptr<SourceTree>> OpenPastCheckout(absl::string_view revision,
                                                             const std::string& path) {
  const std::string name = absl::StrCat(revision, ":", path);
  auto tree = OpenFromNearestFolder(name, revision, path);
  // A link that the revision cannot follow, such as one from outside, is followed on the disk.
  std::array<char, PATH_MAX> resolved = {};
  if (tree.ok() || realpath(path.c_str(), resolved.data()) == nullptr) return tree;
  return OpenFromNearestFolder(name, revision, resolved.data());
}

absl::StatusOr<GitPlace> FindGitPlace(const std::string& name) {
  const std::string revision = RevisionOf(name).value_or("");
  GitTree tree(name, "");
  GEMMLOGIC_RETURN_IF_ERROR(tree.Locate(revision, name.substr(revision.size() + 1)));
  return tree.place();
}

absl::StatusOr<std::unique_ptr<SourceTree>> OpenCheckout(const std::string& path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::unique_ptr<SourceTree> folder, OpenFolder(path));
  return std::make_unique<Checkout>(std::move(folder), UnmodifiedFiles(path));
}

std::optional<std::string> RevisionOf(const std::string& name) {
  if (access(name.c_str(), F_OK) == 0) return std::nullopt;
  // A colon inside braces, as in main@{10:30}, is part of the revision.
  int depth = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] == '{') ++depth;
    if (name[i] == '}' && depth > 0) --depth;
    if (name[i] == ':' && depth == 0) return name.substr(0, i);
  }
  return std::nullopt;
}

absl::StatusOr<std::unique_ptr<SourceTree>> OpenSourceTree(const std::string& name) {
  const std::optional<std::string> revision = RevisionOf(name);
  if (!revision) return OpenFolder(name);
  return OpenGitTree(*revision, name.substr(revision->size() + 1));
}

}  // namespace gemmlogic
