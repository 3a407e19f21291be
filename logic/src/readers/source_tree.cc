#include "gemmlogic/logic/source_tree.h"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

absl::string_view BaseName(absl::string_view path) { return path.substr(path.rfind('/') + 1); }

class Folder : public SourceTree {
 public:
  // `prefix` is empty or ends in a slash.
  explicit Folder(std::string prefix) : prefix_(std::move(prefix)) {}

  void AddFile(std::string path) { files_.push_back({std::move(path), ""}); }

  // Links are followed, but no folder is listed twice, so loops end. What cannot be examined is
  // listed as a file: reading it then names the cause.
  absl::Status AddFolder(const std::string& relative, const struct stat& facts) {
    if (!listed_.emplace(facts.st_dev, facts.st_ino).second) return absl::OkStatus();
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::set<Entry> entries, List(prefix_ + relative));
    for (const auto& [is_link, name, is_file] : entries) {
      const std::string path = relative + name;
      struct stat child = {};
      if (is_file || ::stat((prefix_ + path).c_str(), &child) != 0 || S_ISREG(child.st_mode)) {
        AddFile(path);
      } else if (S_ISDIR(child.st_mode) && name.front() != '.') {
        GEMMLOGIC_RETURN_IF_ERROR(AddFolder(path + '/', child));
      }
    }
    return absl::OkStatus();
  }

  void Sort() { std::ranges::sort(files_, {}, &SourceFile::path); }

  const std::vector<SourceFile>& files() const override { return files_; }
  absl::StatusOr<std::string> Read(const SourceFile& file) const override {
    return ReadFile(DisplayPath(file));
  }
  absl::StatusOr<std::string> ReadStart(const SourceFile& file, size_t bytes) const override {
    return ReadFileStart(DisplayPath(file), bytes);
  }
  std::string DisplayPath(const SourceFile& file) const override { return prefix_ + file.path; }
  std::string DiskPath(const SourceFile& file) const override { return DisplayPath(file); }

 private:
  // Links sort last, so that a folder is known by its own name where it has one.
  struct Entry {
    bool is_link;
    std::string name;
    bool is_file;  // This is false if the folder itself does not say.

    auto operator<=>(const Entry&) const = default;
  };

  static absl::StatusOr<std::set<Entry>> List(const std::string& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
    if (stream == nullptr) return SystemError(folder, errno);
    std::set<Entry> entries;
    while (const dirent* entry = ::readdir(stream.get())) {
      entries.insert({entry->d_type == DT_LNK, entry->d_name, entry->d_type == DT_REG});
    }
    return entries;
  }

  std::string prefix_;
  std::vector<SourceFile> files_;
  std::set<std::pair<dev_t, ino_t>> listed_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<SourceTree>> OpenFolder(const std::string& path) {
  struct stat facts = {};
  if (::stat(path.c_str(), &facts) != 0) return SystemError(path, errno);
  if (!S_ISDIR(facts.st_mode)) {
    const absl::string_view name = BaseName(path);
    auto folder = std::make_unique<Folder>(path.substr(0, path.size() - name.size()));
    folder->AddFile(std::string(name));
    return folder;
  }
  auto folder = std::make_unique<Folder>(path.back() == '/' ? path : path + '/');
  GEMMLOGIC_RETURN_IF_ERROR(folder->AddFolder("", facts));
  folder->Sort();
  return folder;
}

bool IsLogicPath(absl::string_view path) {
  return absl::EndsWith(path, ".yaml") && !absl::StartsWith(BaseName(path), ".");
}

bool IsExperimentalPath(absl::string_view path) {
  for (absl::string_view part : absl::StrSplit(path, '/')) {
    if (absl::EqualsIgnoreCase(part, "Experimental")) return true;
  }
  return false;
}

}  // namespace gemmlogic
