// Partners have the same hardware, problem type and library type. Names only decide between several
// partners: the one whose path ends most like the new file's wins.
//
// A file without a partner goes beside the base's other logic for its hardware:
//
//   the base has                            an Equality file for 228 CUs goes to
//   aquavanjaram/gfx942_228cu/GridBased/    aquavanjaram/gfx942_228cu/Equality/
//   aquavanjaram/gfx942/GridBased/          aquavanjaram/gfx942_228cu/Equality/
//   gfx950/gfx950/Range/                    aquavanjaram/gfx942_228cu/Equality/
//   no folder named for a library type      the base's own folder

#include "pairing.h"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::editor {
namespace {

using Path = std::filesystem::path;

struct NewFile {
  SourcePtr source;
  bool experimental = false;
};

// A tuning run leaves YAML of other kinds beside its logic.
bool IsTuningResult(const SourceFile& file) {
  return absl::StrContains("/" + file.path, "/3_LibraryLogic/");
}

absl::StatusOr<std::vector<NewFile>> ReadNewFiles(const MergeOptions& options) {
  std::vector<std::string> paths;
  std::vector<NewFile> files;
  for (const std::string& addition : options.additions) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const auto tree, OpenFolder(addition));
    const bool tuning_run = std::ranges::any_of(tree->files(), IsTuningResult);
    const size_t known = paths.size();
    for (const SourceFile& file : tree->files()) {
      const bool is_logic = IsLogicPath(file.path) && (!tuning_run || IsTuningResult(file));
      if (!is_logic && tree->DisplayPath(file) != addition) continue;
      paths.push_back(tree->DisplayPath(file));
      files.push_back({.experimental = IsExperimentalPath(file.path)});
    }
    if (paths.size() == known) return absl::NotFoundError(addition + ": no logic file (*.yaml)");
  }
  GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(paths.size(), options.common.jobs, [&](size_t i) {
    GEMMLOGIC_ASSIGN_OR_RETURN(files[i].source, OpenSource(paths[i], options.common.behavior));
    return files[i].source->CheckRowNumbers();
  }));
  return files;
}

bool SameArchitecture(const LogicHeader& a, const LogicHeader& b) {
  return a.target == b.target && (a.target != nullptr || a.architecture == b.architecture);
}

// Returns false only if what is known of `header` rules a partner out.
bool MayPair(const LogicHeader& header, const LogicHeader& wanted) {
  return (header.architecture.empty() || SameArchitecture(header, wanted)) &&
         (header.cu_count == 0 || header.cu_count == wanted.cu_count) &&
         (!header.problem_type || header.problem_type == wanted.problem_type);
}

// Returns what keeps two files from being partners, or an empty string if nothing does.
std::string Mismatch(const LogicFile& added, const LogicFile& base) {
  const auto fields = [](const LogicFile& file) {
    const LogicHeader& header = file.header;
    std::vector<Parameter> all = {
        {"the architecture", MergeKeyOf(file, {}).architecture},
        {"CUCount", header.cu_count == 0 ? "null" : absl::StrCat(header.cu_count)},
        {"DeviceNames", absl::StrCat("[",
                                     absl::StrJoin(header.chip_ids, ", ",
                                                   [](std::string* out, uint16_t id) {
                                                     absl::StrAppend(out, "Device ", absl::Hex(id));
                                                   }),
                                     "]")},
        {"PerfMetric", file.perf_metric},
        {"LibraryType", file.library_type_name}};
    for (const auto& [name, value] : Fields(*header.problem_type)) {
      all.push_back({absl::StrCat(kTypePrefix, name), value});
    }
    return all;
  };
  const std::vector<Parameter> ours = fields(added);
  const std::vector<Parameter> theirs = fields(base);
  std::vector<std::string> parts;
  for (size_t i = 0; i < ours.size(); ++i) {
    if (ours[i] == theirs[i]) continue;
    parts.push_back(absl::StrCat(ours[i].name, " is ", ours[i].value, ", not ", theirs[i].value));
  }
  return absl::StrJoin(parts, "; ");
}

absl::string_view FolderOf(LibraryType type) {
  return Info(type).folder.empty() ? Info(type).name : Info(type).folder;
}

bool IsTypeFolder(const Path& name) {
  return std::ranges::any_of(LibraryTypes(), [&](const LibraryTypeInfo& kind) {
    return kind.supported && name.native() == FolderOf(kind.type);
  });
}

// Returns the folders above the one that is named for a library type, or nothing if none is.
std::optional<Path> AboveTypeFolder(const Path& file) {
  Path above;
  for (const Path& name : file) {
    if (IsTypeFolder(name)) return above;
    above /= name;
  }
  return std::nullopt;
}

class Pairer {
 public:
  Pairer(const SourceTree& tree, bool is_folder, const MergeOptions& options)
      : tree_(tree), is_folder_(is_folder), options_(options) {}

  absl::StatusOr<std::vector<Pairing>> Run() && {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<NewFile> added, ReadNewFiles(options_));
    for (const SourceFile& file : tree_.files()) {
      if (!is_folder_ || IsLogicPath(file.path)) files_.push_back({file.path, &file});
    }
    if (is_folder_) GEMMLOGIC_RETURN_IF_ERROR(PeekHeaders());
    for (const NewFile& file : added) GEMMLOGIC_RETURN_IF_ERROR(Pair(file));
    return std::move(pairings_);
  }

 private:
  struct BaseFile {
    std::string path;
    // This is null for a file that the merge adds.
    const SourceFile* file = nullptr;
    // This is what its start shows, until it is read.
    LogicHeader header;
    SourcePtr source;
    std::optional<size_t> pairing;
  };

  absl::Status PeekHeaders() {
    return TryParallelFor(files_.size(), options_.common.jobs, [&](size_t i) -> absl::Status {
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::string start,
                                 tree_.ReadStart(*files_[i].file, kHeaderBytes));
      files_[i].header = PeekHeader(start, {options_.common.behavior}).value_or(LogicHeader());
      return absl::OkStatus();
    });
  }

  absl::Status Read(BaseFile& file) const {
    if (file.source != nullptr) return absl::OkStatus();
    GEMMLOGIC_ASSIGN_OR_RETURN(std::string text, tree_.Read(*file.file));
    file.source = std::make_shared<Source>(tree_.DisplayPath(*file.file), std::move(text),
                                           options_.common.behavior);
    file.header = file.source->logic.header;
    return absl::OkStatus();
  }

  // A fault counts only in a file that may be the partner.
  absl::StatusOr<BaseFile*> FindPartner(const NewFile& added) {
    const LogicFile& logic = added.source->logic;
    BaseFile* best = nullptr;
    const auto likeness = [&](const std::string& path) {
      return std::mismatch(path.rbegin(), path.rend(), logic.path.rbegin(), logic.path.rend())
                 .first -
             path.rbegin();
    };
    for (BaseFile& file : files_) {
      if (is_folder_ && IsExperimentalPath(file.path) != added.experimental) continue;
      if (!MayPair(file.header, logic.header)) continue;
      GEMMLOGIC_RETURN_IF_ERROR(Read(file));
      if (!MayPair(file.header, logic.header)) continue;
      const LogicFile& other = file.source->logic;
      const bool is_known = file.header.problem_type && !other.library_type_name.empty();
      if (is_known && !Mismatch(logic, other).empty()) continue;
      GEMMLOGIC_RETURN_IF_ERROR(file.source->Check());
      if (best == nullptr || likeness("/" + file.path) > likeness("/" + best->path)) best = &file;
    }
    return best;
  }

  // Returns the folder for a file without a partner, relative to the base.
  Path FolderFor(const NewFile& added) const {
    const LogicFile& logic = added.source->logic;
    const LogicHeader& header = logic.header;
    std::optional<Path> same_hardware;
    std::optional<Path> same_architecture;
    std::optional<Path> any;
    for (const BaseFile& file : files_) {
      const std::optional<Path> above = AboveTypeFolder(file.path);
      if (!above || IsExperimentalPath(file.path)) continue;
      any = above;
      if (!SameArchitecture(file.header, header)) continue;
      same_architecture = above;
      const bool same =
          file.header.cu_count == header.cu_count && file.header.chip_ids == header.chip_ids;
      if (same && !same_hardware) same_hardware = above;
    }
    Path folder;
    if (same_hardware) {
      folder = *same_hardware;
    } else if (same_architecture) {
      folder = same_architecture->parent_path() / HardwareFolder(header);
    } else if (any) {
      const bool has_family = header.target != nullptr && !header.target->family.empty();
      folder = Path(has_family ? std::string(header.target->family) : header.architecture) /
               HardwareFolder(header);
    }
    if (added.experimental) folder /= "Experimental";
    return any ? folder / std::string(FolderOf(logic.library_type)) : folder;
  }

  absl::Status Refuse(const NewFile& added, BaseFile& file) const {
    GEMMLOGIC_RETURN_IF_ERROR(Read(file));
    GEMMLOGIC_RETURN_IF_ERROR(file.source->Check());
    return absl::InvalidArgumentError(
        absl::StrCat(added.source->logic.path, ": cannot be merged into ", file.source->logic.path,
                     ": ", Mismatch(added.source->logic, file.source->logic)));
  }

  absl::Status Create(const NewFile& added) {
    const LogicFile& logic = added.source->logic;
    if (!is_folder_) return Refuse(added, files_.front());
    const std::string path =
        FolderFor(added) / Path(logic.path).filename().replace_extension(".yaml");
    const auto taken = std::ranges::find(files_, path, &BaseFile::path);
    if (taken != files_.end()) return Refuse(added, *taken);
    const Path own_name = Path(options_.base + "/").lexically_normal().parent_path().filename();
    if (IsTypeFolder(own_name) && own_name.native() != FolderOf(logic.library_type)) {
      return absl::InvalidArgumentError(absl::StrCat(logic.path, ": ", logic.library_type_name,
                                                     " logic does not belong in ", options_.base));
    }
    files_.push_back({path, nullptr, logic.header, added.source, pairings_.size()});
    pairings_.push_back({path, added.source, /*created=*/true});
    return absl::OkStatus();
  }

  absl::Status Pair(const NewFile& added) {
    GEMMLOGIC_ASSIGN_OR_RETURN(BaseFile* const partner, FindPartner(added));
    if (partner == nullptr) return Create(added);
    if (!partner->pairing) {
      partner->pairing = pairings_.size();
      pairings_.push_back({partner->path, partner->source});
    }
    pairings_[*partner->pairing].additions.push_back(added.source);
    return absl::OkStatus();
  }

  const SourceTree& tree_;
  const bool is_folder_;
  const MergeOptions& options_;
  std::vector<BaseFile> files_;
  std::vector<Pairing> pairings_;
};

}  // namespace

std::string HardwareFolder(const LogicHeader& header) {
  std::string name = header.architecture;
  if (header.target == nullptr) return name;
  name = std::string(header.target->name);
  if (!header.chip_ids.empty() && header.chip_ids.front() != header.target->chip_ids.front()) {
    return absl::StrCat(name, "_id", absl::Hex(header.chip_ids.back()));
  }
  const bool standard = header.cu_count == 0 || header.cu_count == header.target->cu_count;
  return standard ? name : absl::StrCat(name, "_", header.cu_count, "cu");
}

absl::StatusOr<std::vector<Pairing>> PairFiles(const SourceTree& base, bool is_folder,
                                               const MergeOptions& options) {
  return Pairer(base, is_folder, options).Run();
}

}  // namespace gemmlogic::editor
