// The checks of an index, of its shards and of the mapping file.
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "doctor/checks.h"
#include "gemmlogic/internal/stepping.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/builder.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kReinstall =
    "Install the package that holds this file again, and see that its disk is not full.";
constexpr Check kIndexCheck = {"index", kReinstall};
constexpr Check kShardCheck = {"shard", kReinstall};
constexpr Check kOtherTarget = {
    "other-target",
    "Delete the copy, and install a hipBLASLt that was built for this target. hipBLASLt reads the "
    "target from inside the file, so that renaming one changes nothing."};
constexpr Check kMappingCheck = {
    "mapping-file",
    "Install all targets from one build: builds for single targets overwrite each other's mapping "
    "file. Until then, tuning files and any other choice of a solution by its index fail."};

// Returns the target that the rows are for, if none of them is for that of the index.
std::optional<std::string> OtherTargetOf(const InstalledIndex& index,
                                         const std::vector<Shard>& shards) {
  std::optional<std::string> other;
  for (const Shard& shard : shards) {
    for (const IndexRow& row : shard.rows) {
      if (row.header.architecture == index.architecture) return std::nullopt;
      if (row.header.architecture != kAnyArchitecture) other = row.header.architecture;
    }
  }
  return other;
}

absl::StatusOr<std::vector<Shard>> ReadIndex(const InstalledIndex& index, const ReadOptions& read) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string bytes, ReadInstalledFile(index.path));
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shard> shards, ReadShardIndex(index, bytes, read));
  if (shards.empty()) return absl::DataLossError("it names no shard");
  return shards;
}

// Adds the shard's solutions to `builder`, with the shard's name as that of their file.
std::optional<Diagnosis> TakeShard(const InstalledIndex& index, const Shard& shard,
                                   const ReadOptions& read, LibraryBuilder& builder) {
  const absl::StatusOr<std::string> name = FindShardFile(index, shard);
  const std::string path = absl::StrCat(index.folder, "/", name.value_or(shard.name + ".dat"));
  if (!name.ok()) return kShardCheck.Fault(path, "it is missing, though the index names it");
  const absl::StatusOr<std::string> bytes = ReadInstalledFile(path);
  absl::Status status = bytes.status();
  for (const IndexRow& row : shard.rows) status.Update(row.status);
  if (status.ok()) {
    status = ReadShard(shard, shard.name, *bytes, read, [&](const auto& row, const auto& file) {
      return builder.Add(row.order << 32 | file.first_position, file);
    });
  }
  if (status.ok()) return std::nullopt;
  return kShardCheck.Failed(path, status);
}

}  // namespace

absl::StatusOr<std::optional<TargetFiles>> ReadTargetFiles(const InstalledIndex& index,
                                                           const std::optional<Device>& device,
                                                           Behavior behavior, int jobs,
                                                           ExaminedTarget& counts,
                                                           Diagnoses& found) {
  const auto give_up = [&](Diagnosis why) {
    found.push_back(std::move(why));
    return std::nullopt;
  };
  const ReadOptions read = {.behavior = behavior};
  const absl::StatusOr<std::vector<Shard>> shards = ReadIndex(index, read);
  if (!shards.ok()) return give_up(kIndexCheck.Failed(index.path, shards.status()));
  if (const std::optional<std::string> other = OtherTargetOf(index, *shards)) {
    return give_up(kOtherTarget.Fault(
        index.path, absl::StrCat("it is the index of ", Printable(*other), " under another name")));
  }
  const Target* target = FindTarget(index.architecture);
  if (target == nullptr) {
    return give_up(kIndexCheck.Unchecked(index.path, "gemmlogic does not know this target"));
  }

  LibraryBuilder builder(behavior, /*installed=*/true);
  std::vector<std::optional<Diagnosis>> troubles(shards->size());
  ParallelFor(shards->size(), jobs,
              [&](size_t i) { troubles[i] = TakeShard(index, (*shards)[i], read, builder); });
  GEMMLOGIC_ASSIGN_OR_RETURN(Library library, std::move(builder).Build(jobs));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, library.Tables());
  std::map<absl::string_view, std::vector<Solution>> by_shard;
  for (const Table& table : tables) {
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      by_shard[table.solution(slot).file()].push_back(table.solution(slot));
    }
  }

  TargetFiles files = {index, device.value_or(MakeDevice(*target)), device.has_value(),
                       BaseOf(target)->name, std::move(library)};
  counts.shards = shards->size();
  for (size_t i = 0; i < shards->size(); ++i) {
    const std::string& name = (*shards)[i].name;
    std::vector<Solution>& solutions = by_shard[name];
    if (std::optional<Diagnosis>& trouble = troubles[i]) {
      found.push_back(*std::move(trouble));
      solutions.clear();
    } else if (solutions.empty()) {
      found.push_back(kShardCheck.Unchecked(absl::StrCat(index.folder, "/", name, ".dat"),
                                            "it has no solution that is ever selected"));
    }
    counts.solutions += solutions.size();
    files.shards.push_back({name, std::move(solutions)});
  }
  return files;
}

void CheckMapping(const TargetFiles& files, bool required, Diagnoses& found) {
  const std::optional<std::string> path = FindMappingFile(files.index);
  if (!path) {
    if (required)
      found.push_back(kMappingCheck.Fault(files.index.folder, "it has no mapping file"));
    return;
  }
  const absl::StatusOr<ShardMapping> mapping = ShardMapping::Read(*path);
  if (!mapping.ok()) return found.push_back(kMappingCheck.Failed(*path, mapping.status()));
  std::vector<std::string> astray;
  size_t total = 0;
  for (const ShardSolutions& shard : files.shards) {
    total += shard.solutions.size();
    for (const Solution& solution : shard.solutions) {
      const absl::string_view reached = mapping->ShardOf(solution.index());
      if (reached == shard.name) continue;
      astray.push_back(absl::StrCat(solution.index(), ", which is in ", shard.name,
                                    " and leads to ",
                                    reached.empty() ? "no shard" : Printable(reached)));
    }
  }
  if (astray.empty()) return;
  found.push_back(kMappingCheck.Fault(
      *path, absl::StrCat("it leads astray for ", SomeOf(astray, total, "indices"))));
}

}  // namespace gemmlogic::analysis
