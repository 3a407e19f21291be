#include "gemmlogic/selector/installed_builder.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "builder/scope.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

struct ShardToRead {
  Shard shard;
  std::string folder;
  std::string file_name;
  size_t index_number = 0;
};

bool InScope(const InstalledIndex& index, const Scope& scope) {
  return scope.targets.empty() || std::count(scope.targets.begin(), scope.targets.end(),
                                             FindTarget(index.architecture)) != 0;
}

// An error if a row that might match is not understood.
absl::StatusOr<bool> InScope(const Shard& shard, const BuildOptions& options,
                             std::vector<std::string>& notes) {
  bool needed = false;
  for (const IndexRow& row : shard.rows) {
    if (row.unknown_data_type) {
      if (options.scope.problems.empty()) {
        notes.push_back(absl::StrCat(shard.name, " is left out: ", row.status.message()));
      }
      return false;
    }
    if (row.header.problem_type &&
        !IncludesIndexRow(options.scope, row.header, options.read.behavior)) {
      continue;
    }
    GEMMLOGIC_RETURN_IF_ERROR(Annotate(absl::StrCat("the row for ", shard.name), row.status));
    needed = true;
  }
  return needed;
}

absl::StatusOr<std::vector<ShardToRead>> ListShards(const std::string& path,
                                                    const BuildOptions& options,
                                                    std::vector<std::string>& notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<InstalledIndex> indexes, FindInstalledIndexes(path));
  std::vector<ShardToRead> list;
  // Architectures can share a fallback shard, and a stepping's shards have its base's names.
  std::set<std::pair<std::string, const Target*>> listed;
  for (size_t number = 0; number < indexes.size(); ++number) {
    const InstalledIndex& index = indexes[number];
    if (!InScope(index, options.scope)) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string bytes, ReadInstalledFile(index.path));
    absl::StatusOr<std::vector<Shard>> shards = ReadShardIndex(index, bytes, options.read);
    GEMMLOGIC_RETURN_IF_ERROR(Annotate(index.path, shards.status()));
    for (Shard& shard : *shards) {
      const absl::StatusOr<bool> needed = InScope(shard, options, notes);
      GEMMLOGIC_RETURN_IF_ERROR(Annotate(index.path, needed.status()));
      if (!*needed || !listed.emplace(shard.name, shard.rows.front().header.target).second)
        continue;
      GEMMLOGIC_ASSIGN_OR_RETURN(std::string file_name, FindShardFile(index, shard));
      if (options.filter && !options.filter({file_name, ""})) continue;
      list.push_back({std::move(shard), index.folder, std::move(file_name), number});
    }
  }
  return list;
}

absl::Status AddShard(const ShardToRead& item, const BuildOptions& options,
                      LibraryBuilder& builder) {
  const std::string path = absl::StrCat(item.folder, "/", item.file_name);
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string bytes, ReadInstalledFile(path));
  const auto add = [&](const IndexRow& row, const LogicFile& file) {
    if (options.observe) options.observe(file);
    const size_t row_order = item.index_number * limits::kIndexRows + row.order;
    return builder.Add(row_order << 32 | file.first_position, file);
  };
  return Annotate(path, ReadShard(item.shard, item.file_name, bytes, options.read, add));
}

}  // namespace

absl::StatusOr<Library> BuildInstalledLibrary(const std::string& path, const BuildOptions& options,
                                              std::vector<std::string>* notes) {
  std::vector<std::string> unread_notes;
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<ShardToRead> shards,
                             ListShards(path, options, notes != nullptr ? *notes : unread_notes));
  LibraryBuilder builder(options.read.behavior, /*installed=*/true);
  if (!options.release_known) builder.MarkReleaseUnknown();
  GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(shards.size(), options.jobs, [&](size_t i) {
    return AddShard(shards[i], options, builder);
  }));
  return std::move(builder).Build(options.jobs);
}

}  // namespace gemmlogic
