#include "gemmlogic/logic/git_tree.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/status_macros.h"
#include "git_objects.h"

namespace gemmlogic {
namespace {

constexpr absl::string_view kLinkMode = "120000";

absl::StatusOr<std::string> RunGit(const std::string& folder,
                                   const std::vector<std::string>& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(ProcessResult result, RunProcess(GitCommand(folder, arguments)));
  if (result.exit_status == 0) return std::move(result.out);
  return absl::UnavailableError(absl::StrCat("git says: ", absl::StripAsciiWhitespace(result.err)));
}

// One record of `ls-tree -z` or `ls-files -z`: some words, a tab and a path.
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

// The blob ids of the unmodified files below `folder`, by path. None outside a working tree.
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

bool InHiddenFolder(absl::string_view path) {
  const size_t end = path.rfind('/');
  return end != absl::string_view::npos &&
         (path[0] == '.' || absl::StrContains(path.substr(0, end), "/."));
}

bool StartsAtCurrentFolder(absl::string_view path) {
  return absl::StartsWith(path, "./") || absl::StartsWith(path, "../");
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

  absl::Status Open(absl::string_view revision, absl::string_view path) {
    const absl::StatusOr<GitObject> root = objects_.Get(absl::StrCat(revision, "^{tree}"), 0);
    if (absl::IsNotFound(root.status())) {
      return absl::InvalidArgumentError(absl::StrCat(name_, ": git knows no revision ",
                                                     Quoted(revision),
                                                     "; a shallow clone may have to fetch it"));
    }
    if (!root.ok()) return Annotate(name_, root.status());
    root_ = root->id;

    const absl::StatusOr<GitObject> top = Locate(path);
    if (absl::IsNotFound(top.status())) {
      return absl::NotFoundError(
          absl::StrCat(name_, ": revision ", Quoted(revision), " has no such file or folder"));
    }
    if (!top.ok()) return Annotate(name_, top.status());
    single_file_ = top->type == "blob";
    if (!single_file_) return List(top->id);
    files_.push_back({path_.substr(path_.rfind('/') + 1), top->id});
    return absl::OkStatus();
  }

  const std::vector<SourceFile>& files() const override { return files_; }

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
    return single_file_ ? name_ : Below(name_, file.path);
  }

 private:
  // Finds `path` from the root or from the current folder, and keeps the spelling that worked.
  absl::StatusOr<GitObject> Locate(absl::string_view path) {
    path_ = path == "." || path == ".." ? absl::StrCat(path, "/") : std::string(path);
    absl::StatusOr<GitObject> found = objects_.Get(absl::StrCat(root_, ":", path_), 0);
    if (!absl::IsNotFound(found.status()) || StartsAtCurrentFolder(path_)) return found;
    path_.insert(0, "./");
    absl::StatusOr<GitObject> nearby = objects_.Get(absl::StrCat(root_, ":", path_), 0);
    // A bare repository has no current folder, and git's complaint about that would mislead.
    return nearby.ok() ? nearby : found;
  }

  absl::Status List(const std::string& tree_id) {
    const absl::StatusOr<std::string> listing =
        RunGit(folder_, {"ls-tree", "-r", "-z", "--full-tree", tree_id});
    if (!listing.ok()) return Annotate(name_, listing.status());
    for (const auto& [words, path] : ParseRecords(*listing)) {
      // "MODE TYPE ID". A link's blob is not the content that it stands for.
      if (words[1] != "blob" || InHiddenFolder(path)) continue;
      files_.push_back({std::string(path), std::string(words[0] == kLinkMode ? "" : words[2])});
    }
    std::ranges::sort(files_, {}, &SourceFile::path);
    return absl::OkStatus();
  }

  void FindCopies() const {
    if (single_file_) return;
    std::string folder = Below(folder_, path_);
    if (!StartsAtCurrentFolder(path_)) {
      const std::string up = RunGit(folder_, {"rev-parse", "--show-cdup"}).value_or("");
      folder = absl::StrCat("./", absl::StripSuffix(up, "\n"), path_);
    }
    for (const auto& [path, id] : UnmodifiedFiles(folder)) copies_.emplace(id, Below(folder, path));
  }

  absl::StatusOr<std::string> ReadBlob(const SourceFile& file, uint64_t bytes) const {
    const bool link = file.content_id.empty();
    absl::StatusOr<GitObject> blob = objects_.Get(
        link ? absl::StrCat(root_, ":", Below(path_, file.path)) : file.content_id, bytes);
    if (blob.ok()) return std::move(blob->content);
    if (link || !absl::IsNotFound(blob.status())) return Annotate(DisplayPath(file), blob.status());
    return absl::DataLossError(absl::StrCat(
        DisplayPath(file), ": this clone lists the file but does not hold its content (blob ",
        file.content_id, "); fetch it, or use a full clone"));
  }

  std::string name_;  // REV:PATH, as it was given.
  std::string folder_;
  std::string root_;  // The id of the revision's tree.
  std::string path_;
  bool single_file_ = false;
  std::vector<SourceFile> files_;
  mutable GitObjects objects_;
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

 private:
  std::unique_ptr<SourceTree> folder_;
  std::vector<SourceFile> files_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<SourceTree>> OpenGitTree(absl::string_view revision,
                                                        absl::string_view path) {
  auto tree = std::make_unique<GitTree>(absl::StrCat(revision, ":", path), "");
  GEMMLOGIC_RETURN_IF_ERROR(tree->Open(revision, path));
  return tree;
}

absl::StatusOr<std::unique_ptr<SourceTree>> OpenPastCheckout(absl::string_view revision,
                                                             const std::string& path) {
  std::array<char, PATH_MAX> resolved = {};
  struct stat info = {};
  if (realpath(path.c_str(), resolved.data()) == nullptr || stat(resolved.data(), &info) != 0) {
    return SystemError(path, errno);
  }
  const std::string full = resolved.data();
  const size_t name = S_ISDIR(info.st_mode) ? full.size() : full.rfind('/') + 1;
  auto tree = std::make_unique<GitTree>(absl::StrCat(revision, ":", path), full.substr(0, name));
  GEMMLOGIC_RETURN_IF_ERROR(tree->Open(revision, absl::StrCat("./", full.substr(name))));
  return tree;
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
