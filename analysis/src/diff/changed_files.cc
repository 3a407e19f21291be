#include "diff/changed_files.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "diff/problem_kinds.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/reader.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

// One path on the two sides. Null where a side lacks it.
struct FilePair {
  const SourceFile* before = nullptr;
  const SourceFile* after = nullptr;
  bool changed = false;
  std::vector<LogicHeader> headers;  // One for each version of it.

  const std::string& path() const { return (before != nullptr ? before : after)->path; }
};

std::vector<FilePair> PairFiles(const TreePair& trees, bool (*wanted)(absl::string_view path)) {
  std::map<absl::string_view, FilePair> by_path;
  for (const SourceFile& file : trees.before.files()) {
    if (wanted(file.path)) by_path[file.path].before = &file;
  }
  for (const SourceFile& file : trees.after.files()) {
    if (wanted(file.path)) by_path[file.path].after = &file;
  }
  std::vector<FilePair> pairs;
  pairs.reserve(by_path.size());
  for (auto& [path, pair] : by_path) pairs.push_back(std::move(pair));
  return pairs;
}

// The error, if there is one, is that of the first path.
absl::Status ForEach(std::vector<FilePair>& pairs, int jobs,
                     absl::FunctionRef<absl::Status(FilePair&)> work) {
  return TryParallelFor(pairs.size(), jobs, [&](size_t i) { return work(pairs[i]); });
}

// Compares two regular files a piece at a time, which is three times as quick as reading each
// whole. The result is empty if one of them is no such file or cannot be read.
std::optional<bool> SameOnDisk(const std::string& path, const std::string& other_path) {
  namespace fs = std::filesystem;
  constexpr uintmax_t kPieceBytes = 128 << 10;
  std::error_code error;
  std::error_code other_error;
  uintmax_t left = fs::file_size(path, error);
  const uintmax_t other_size = fs::file_size(other_path, other_error);
  if (error || other_error) return std::nullopt;
  if (left != other_size) return false;
  if (fs::equivalent(path, other_path, error)) return true;
  std::ifstream file(path, std::ios::binary);
  std::ifstream other(other_path, std::ios::binary);
  std::string piece;
  std::string other_piece;
  for (; left > 0; left -= piece.size()) {
    piece.resize(std::min(left, kPieceBytes));
    other_piece.resize(piece.size());
    const auto count = static_cast<std::streamsize>(piece.size());
    if (!file.read(piece.data(), count) || !other.read(other_piece.data(), count))
      return std::nullopt;
    if (piece != other_piece) return false;
  }
  return true;
}

absl::Status CompareContent(const TreePair& trees, FilePair& pair) {
  if (pair.before == nullptr || pair.after == nullptr) {
    pair.changed = true;
  } else if (!pair.before->content_id.empty() && !pair.after->content_id.empty()) {
    pair.changed = pair.before->content_id != pair.after->content_id;
  } else if (const std::optional<bool> same =
                 trees.on_disk ? SameOnDisk(trees.before.DisplayPath(*pair.before),
                                            trees.after.DisplayPath(*pair.after))
                               : std::nullopt) {
    pair.changed = !*same;
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string before, trees.before.Read(*pair.before));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string after, trees.after.Read(*pair.after));
    pair.changed = before != after;
  }
  return absl::OkStatus();
}

absl::Status LookForKernels(const TreePair& trees, const std::vector<std::string>& names,
                            FilePair& pair) {
  if (pair.changed || names.empty()) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, trees.after.Read(*pair.after));
  pair.changed = std::ranges::any_of(names, [&](const std::string& name) {
    return memmem(text.data(), text.size(), name.data(), name.size()) != nullptr;
  });
  return absl::OkStatus();
}

absl::Status AddHeader(const SourceTree& tree, const SourceFile* file, const ReadOptions& options,
                       std::vector<LogicHeader>& headers) {
  if (file == nullptr) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string start, tree.ReadStart(*file, kHeaderBytes));
  std::optional<LogicHeader> header = PeekHeader(start, options);
  if (!header || !header->problem_type) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, tree.Read(*file));
    const LogicFile whole = ReadLogicFile(tree.DisplayPath(*file), text, options);
    // Without a problem type nothing can say that the file does not matter.
    if (!whole.header.problem_type) return whole.status();
    header = whole.header;
  }
  headers.push_back(*std::move(header));
  return absl::OkStatus();
}

// Headers do not give the performance metric, so files that only it keeps apart count as merging.
// A CU count and chip ids can stand past the part that was read, and `any_part` allows for that.
MergeKey MergeKeyOf(const LogicHeader& header, Behavior behavior, bool any_part) {
  LogicFile file;
  file.header = header;
  if (any_part) {
    file.header.cu_count = 0;
    file.header.chip_ids.clear();
  }
  return gemmlogic::MergeKeyOf(file, behavior);
}

// The files for which `chosen` holds, and those that share their tables.
std::vector<std::pair<const FilePair*, const LogicHeader*>> WithMerging(
    const std::vector<FilePair>& pairs, Behavior behavior, bool any_part,
    absl::FunctionRef<bool(const FilePair&, const LogicHeader&)> chosen) {
  std::set<MergeKey> keys;
  for (const FilePair& pair : pairs) {
    for (const LogicHeader& header : pair.headers) {
      if (chosen(pair, header)) keys.insert(MergeKeyOf(header, behavior, any_part));
    }
  }
  std::vector<std::pair<const FilePair*, const LogicHeader*>> files;
  for (const FilePair& pair : pairs) {
    for (const LogicHeader& header : pair.headers) {
      if (keys.contains(MergeKeyOf(header, behavior, any_part))) files.emplace_back(&pair, &header);
    }
  }
  return files;
}

// For each architecture, the logic that can answer what the affected files of it can.
std::vector<Scope> RivalScopes(const std::vector<LogicHeader>& affected) {
  std::map<const Target*, std::set<Problem>> problems;
  for (const LogicHeader& header : affected) {
    for (const Problem& problem : PlainKinds(*header.problem_type)) {
      problems[header.target].insert(problem);
    }
  }
  std::vector<Scope> scopes;
  for (const auto& [target, plain] : problems) {
    Scope& scope = scopes.emplace_back();
    if (target != nullptr) scope.targets = {target};
    scope.problems.assign(plain.begin(), plain.end());
  }
  return scopes;
}

bool IsKernelPath(absl::string_view path) { return absl::EndsWith(path, ".s"); }

// The three words after "Cijk" in a file's name, or none if it has no such words.
std::vector<absl::string_view> KindInName(absl::string_view path) {
  constexpr ptrdiff_t kWords = 3;
  const std::vector<absl::string_view> words =
      absl::StrSplit(path.substr(path.rfind('/') + 1), absl::ByAnyChar("_."));
  const auto start = std::ranges::find(words, "Cijk");
  if (words.end() - start <= kWords) return {};
  return {start + 1, start + 1 + kWords};
}

// Fills in what the report says about the changed files, given as `changed` finds them.
void ListChanged(const std::vector<FilePair>& pairs,
                 absl::FunctionRef<bool(const FilePair&, const LogicHeader&)> changed,
                 ChangedFiles& result) {
  std::set<std::string> rivals;
  for (const FilePair& pair : pairs) {
    bool listed = false;
    bool unknown = false;
    for (const LogicHeader& header : pair.headers) {
      if (!changed(pair, header)) continue;
      listed = true;
      unknown |= header.target == nullptr && header.architecture != kAnyArchitecture;
      for (const std::string& absent : result.absent) {
        if (MayCompete(absent, pair.path(), header.target)) rivals.insert(absent);
      }
    }
    if (listed) result.paths.push_back(pair.path());
    if (unknown) result.unknown_targets.push_back(pair.path());
  }
  result.absent_rivals.assign(rivals.begin(), rivals.end());
}

}  // namespace

bool MayCompete(absl::string_view missing, absl::string_view path, const Target* target) {
  const std::vector<absl::string_view> kind = KindInName(missing);
  const std::vector<absl::string_view> other_kind = KindInName(path);
  if (!kind.empty() && !other_kind.empty() && kind != other_kind) return false;
  const std::set<absl::string_view> words =
      absl::StrSplit(missing, absl::ByAnyChar("/_."), absl::SkipEmpty());
  const auto named = [&](const Target& each) {
    return words.contains(each.name) || words.contains(each.family);
  };
  // A path may have the word "generic" for other reasons.
  const auto claims = [&](const Target& each) {
    return named(each) && !each.has(Target::kHostKernelsOnly);
  };
  return target == nullptr || named(*target) || std::ranges::none_of(Targets(), claims);
}

absl::StatusOr<std::vector<std::string>> ChangedKernels(const TreePair& kernels, int jobs) {
  std::vector<FilePair> pairs = PairFiles(kernels, IsKernelPath);
  GEMMLOGIC_RETURN_IF_ERROR(
      ForEach(pairs, jobs, [&](FilePair& pair) { return CompareContent(kernels, pair); }));
  std::vector<std::string> names;
  for (const FilePair& pair : pairs) {
    const absl::string_view stem = absl::StripSuffix(pair.path(), ".s");
    if (pair.changed) names.emplace_back(stem.substr(stem.rfind('/') + 1));
  }
  return names;
}

absl::StatusOr<ChangedFiles> FindChangedFiles(const TreePair& logic,
                                              const std::vector<std::string>& changed_kernels,
                                              const Scope& scope, Behavior behavior, int jobs) {
  std::vector<FilePair> pairs = PairFiles(logic, IsBuiltPath);
  const auto compare = [&](FilePair& pair) {
    GEMMLOGIC_RETURN_IF_ERROR(CompareContent(logic, pair));
    return LookForKernels(logic, changed_kernels, pair);
  };
  GEMMLOGIC_RETURN_IF_ERROR(ForEach(pairs, jobs, compare));
  ChangedFiles result;
  result.changed = std::ranges::count_if(pairs, &FilePair::changed);
  if (result.changed == 0 && scope.problems.empty() && scope.targets.empty()) return result;

  const ReadOptions options = {.behavior = behavior};
  const auto peek = [&](FilePair& pair) {
    const SourceFile* before = pair.changed ? pair.before : nullptr;
    GEMMLOGIC_RETURN_IF_ERROR(AddHeader(logic.before, before, options, pair.headers));
    const absl::Status status = AddHeader(logic.after, pair.after, options, pair.headers);
    return !pair.changed && absl::IsDataLoss(status) ? absl::OkStatus() : status;
  };
  GEMMLOGIC_RETURN_IF_ERROR(ForEach(pairs, jobs, peek));
  for (const FilePair& pair : pairs) {
    if (pair.headers.empty()) result.absent.push_back(pair.path());
    result.all.insert(result.all.end(), pair.headers.begin(), pair.headers.end());
  }

  const Scope targets = {.targets = scope.targets};
  const auto is_changed = [&](const FilePair& pair, const LogicHeader& header) {
    return pair.changed && (header.target == nullptr || targets.Includes(header, behavior));
  };
  for (const auto& [pair, header] : WithMerging(pairs, behavior, /*any_part=*/false, is_changed)) {
    result.needed.insert(pair->path());
    result.affected.push_back(*header);
  }
  ListChanged(pairs, is_changed, result);
  // Given problems are all answered in full, so that the report can say which have no solution.
  std::vector<Scope> rivals = RivalScopes(result.affected);
  if (!scope.problems.empty()) rivals.push_back(scope);
  const auto is_rival = [&](const FilePair& pair, const LogicHeader& header) {
    return is_changed(pair, header) || std::ranges::any_of(rivals, [&](const Scope& each) {
             return each.Includes(header, behavior);
           });
  };
  for (const auto& [pair, header] : WithMerging(pairs, behavior, /*any_part=*/true, is_rival)) {
    result.needed.insert(pair->path());
  }
  return result;
}

}  // namespace gemmlogic::analysis
