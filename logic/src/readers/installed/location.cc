// Where the files of an installed library are.
#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/installed.h"
#include "readers/installed/file_names.h"

namespace gemmlogic {
namespace {

namespace fs = std::filesystem;

// From each folder that a user may name, down to the library.
constexpr const char* kWaysDown[] = {"", "library", "hipblaslt/library", "lib/hipblaslt/library",
                                     "lib64/hipblaslt/library"};

// Empty unless the name is that of an index or shard.
absl::string_view Stem(absl::string_view file_name) {
  if (!absl::StartsWith(file_name, installed::kFilePrefix)) return {};
  for (const absl::string_view extension : installed::kExtensions) {
    if (absl::ConsumeSuffix(&file_name, extension)) return file_name;
  }
  return {};
}

std::optional<std::string> FileWithStem(const fs::path& folder, absl::string_view stem) {
  for (const absl::string_view extension : installed::kExtensions) {
    std::string name = absl::StrCat(stem, extension);
    if (std::error_code ignored; fs::exists(folder / name, ignored)) return name;
  }
  return std::nullopt;
}

// Sorted. Empty if the folder cannot be listed.
std::vector<fs::path> Entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    entries.push_back(it->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

// Those of an architecture's own folder come last, and each compressed file after its plain form:
// the later ones are those that upstream loads.
std::vector<fs::path> LibraryFiles(const std::string& path) {
  std::vector<fs::path> files;
  const auto add = [&](const fs::path& file) {
    if (!Stem(file.filename().native()).empty()) files.push_back(file);
  };
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) add(path);
  for (const char* way : kWaysDown) {
    if (!files.empty()) break;
    const std::vector<fs::path> entries = Entries(fs::path(path) / way);
    std::for_each(entries.begin(), entries.end(), add);
    for (const fs::path& entry : entries) {
      if (!absl::StartsWith(entry.filename().native(), "gfx")) continue;
      for (const fs::path& file : Entries(entry)) add(file);
    }
  }
  return files;
}

}  // namespace

bool IsInstalledLibrary(const std::string& path) { return !LibraryFiles(path).empty(); }

absl::StatusOr<std::vector<InstalledIndex>> FindInstalledIndexes(const std::string& path) {
  std::map<std::string, fs::path> by_architecture;
  for (const fs::path& file : LibraryFiles(path)) {
    const std::string name = file.filename();
    absl::string_view stem = Stem(name);
    if (absl::ConsumePrefix(&stem, installed::kIndexPrefix)) {
      by_architecture[std::string(stem)] = file;
    }
  }
  if (by_architecture.empty()) {
    return absl::NotFoundError(absl::StrCat(
        path, ": no ", installed::kIndexPrefix,
        "<gfx>.dat index. Name an index or its folder, not a shard; a library built without lazy "
        "loading has none and cannot be read"));
  }
  std::vector<InstalledIndex> indexes;
  indexes.reserve(by_architecture.size());
  for (const auto& [architecture, file] : by_architecture) {
    indexes.push_back({architecture, file.has_parent_path() ? file.parent_path() : ".", file});
  }
  return indexes;
}

absl::StatusOr<std::string> FindShardFile(const InstalledIndex& index, const Shard& shard) {
  if (std::optional<std::string> name = FileWithStem(index.folder, shard.name)) return *name;
  return absl::NotFoundError(absl::StrCat(index.folder, "/", shard.name, ".dat: missing, though ",
                                          index.path, " names it"));
}

}  // namespace gemmlogic
