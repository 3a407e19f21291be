// Finds the files of an installed library.
#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <optional>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/stepping.h"
#include "gemmlogic/logic/installed.h"
#include "readers/installed/file_names.h"

namespace gemmlogic {
namespace {

namespace fs = std::filesystem;

// These lead from each folder that a user may name down to the library.
constexpr const char* kWaysDown[] = {"",
                                     "library",
                                     "hipblaslt/library",
                                     "lib/hipblaslt/library",
                                     "lib64/hipblaslt/library",
                                     "*-linux-gnu*/hipblaslt/library",
                                     "lib/*-linux-gnu*/hipblaslt/library",
                                     "core/lib/hipblaslt/library",
                                     "core-*/lib/hipblaslt/library"};

// Returns the name of an index or shard without its extension, or an empty view for any other name.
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

// Returns the entries of a folder in sorted order, or none if it cannot be listed.
std::vector<fs::path> Entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    entries.push_back(it->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

// Returns the folders below `start` that match a way, the highest version first.
std::vector<fs::path> Follow(const fs::path& start, absl::string_view way) {
  std::vector<fs::path> folders = {start};
  for (const absl::string_view step : absl::StrSplit(way, '/')) {
    const std::string pattern(step);
    std::vector<fs::path> next;
    for (const fs::path& folder : folders) {
      if (!absl::StrContains(step, '*')) {
        next.push_back(folder / pattern);
        continue;
      }
      for (const fs::path& entry : Entries(folder)) {
        if (::fnmatch(pattern.c_str(), entry.filename().c_str(), 0) == 0) next.push_back(entry);
      }
    }
    folders = std::move(next);
  }
  std::ranges::sort(folders, [](const fs::path& left, const fs::path& right) {
    return ::strverscmp(left.c_str(), right.c_str()) > 0;
  });
  return folders;
}

// The files of an architecture's own folder come last, and each compressed file after its plain
// form: the later ones are those that upstream loads.
std::vector<fs::path> LibraryFiles(const std::string& path) {
  std::vector<fs::path> files;
  const auto add = [&](const fs::path& file) {
    if (!Stem(file.filename().native()).empty()) files.push_back(file);
  };
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) add(path);
  for (const char* way : kWaysDown) {
    for (const fs::path& folder : Follow(path, way)) {
      if (!files.empty()) return files;
      const std::vector<fs::path> entries = Entries(folder);
      std::for_each(entries.begin(), entries.end(), add);
      for (const fs::path& entry : entries) {
        if (!absl::StartsWith(entry.filename().native(), "gfx")) continue;
        for (const fs::path& file : Entries(entry)) add(file);
      }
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
    if (!absl::ConsumePrefix(&stem, installed::kIndexPrefix)) continue;
    std::error_code ignored;
    const fs::path folder = fs::absolute(file, ignored).lexically_normal().parent_path();
    const Target* stepping = FindStepping(stem, folder.filename().native());
    by_architecture[std::string(stepping != nullptr ? stepping->name : stem)] = file;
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

std::optional<std::string> FindMappingFile(const InstalledIndex& index) {
  const std::string name = fs::path(index.path).filename();
  const std::string own = absl::StrCat(absl::StripPrefix(Stem(name), installed::kIndexPrefix), "_");
  for (const std::string& part : {own, std::string()}) {
    const std::string stem = absl::StrCat(installed::kMappingPrefix, part, "Mapping");
    if (const std::optional<std::string> file = FileWithStem(index.folder, stem)) {
      return absl::StrCat(index.folder, "/", *file);
    }
  }
  return std::nullopt;
}

absl::StatusOr<std::string> FindShardFile(const InstalledIndex& index, const Shard& shard) {
  if (std::optional<std::string> name = FileWithStem(index.folder, shard.name)) return *name;
  return absl::NotFoundError(absl::StrCat(index.folder, "/", shard.name, ".dat: missing, though ",
                                          index.path, " names it"));
}

}  // namespace gemmlogic
