// From a tree of logic files to a library: which files are read, and how.

#include <algorithm>
#include <optional>
#include <set>

#include "absl/strings/str_cat.h"
#include "builder/scope.h"
#include "gemmlogic/internal/file_text.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/predicates.h"

namespace gemmlogic {
namespace {

// Returns as much of a file's header as the scope asks about. A header that is broken stays open,
// and so in scope.
absl::StatusOr<LogicHeader> HeaderOf(const SourceTree& tree, const SourceFile& source,
                                     const BuildOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string start, tree.ReadStart(source, kHeaderBytes));
  std::optional<LogicHeader> header = PeekHeader(start, options.read);
  if (header && (header->problem_type || options.scope.problems.empty() ||
                 !options.scope.Includes(*header, options.read.behavior))) {
    return *std::move(header);
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(LogicFile file, ReadLogicFrom(tree, source, options.read));
  return std::move(file.header);
}

// A file that cannot answer still shapes the tables that it shares with one that can.
absl::Status Narrow(const SourceTree& tree, const BuildOptions& options,
                    std::vector<const SourceFile*>& sources) {
  std::vector<LogicHeader> headers(sources.size());
  GEMMLOGIC_RETURN_IF_ERROR(
      TryParallelFor(sources.size(), options.jobs, [&](size_t i) -> absl::Status {
        GEMMLOGIC_ASSIGN_OR_RETURN(headers[i], HeaderOf(tree, *sources[i], options));
        return absl::OkStatus();
      }));
  const auto group = [&](const LogicHeader& header) {
    const ProblemType type = header.problem_type.value_or(ProblemType());
    return std::tuple(header.target, type.transpose_a, type.transpose_b,
                      header.problem_type ? GroupName(header, options.read.behavior) : "");
  };
  std::set<decltype(group({}))> wanted;
  for (const LogicHeader& header : headers) {
    if (options.scope.Includes(header, options.read.behavior)) wanted.insert(group(header));
  }
  std::vector<const SourceFile*> kept;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (wanted.contains(group(headers[i])) && IncludesHardware(options.scope, headers[i]))
      kept.push_back(sources[i]);
  }
  sources = std::move(kept);
  return absl::OkStatus();
}

}  // namespace

bool IsBuiltPath(absl::string_view relative_path) {
  return IsLogicPath(relative_path) && !IsExperimentalPath(relative_path);
}

absl::StatusOr<Library> BuildLibrary(const SourceTree& tree, const BuildOptions& options) {
  std::vector<const SourceFile*> sources;
  for (const SourceFile& source : tree.files()) {
    if (IsBuiltPath(source.path)) sources.push_back(&source);
  }
  if (sources.empty()) {
    return absl::NotFoundError(absl::StrCat(
        tree.DisplayPath(tree.files().size() == 1 ? tree.files().front() : SourceFile()),
        ": no logic files (*.yaml), and no compiled or installed library"));
  }
  const size_t logic_files = sources.size();
  if (options.filter) {
    std::erase_if(sources, [&](const SourceFile* source) { return !options.filter(*source); });
  }
  if (!options.scope.targets.empty() || !options.scope.devices.empty() ||
      !options.scope.problems.empty()) {
    GEMMLOGIC_RETURN_IF_ERROR(Narrow(tree, options, sources));
  }
  LibraryBuilder builder(options.read.behavior);
  std::vector<absl::Status> left_out(sources.size());
  GEMMLOGIC_RETURN_IF_ERROR(
      TryParallelFor(sources.size(), options.jobs, [&](size_t i) -> absl::Status {
        GEMMLOGIC_ASSIGN_OR_RETURN(const LogicFile file,
                                   ReadLogicFrom(tree, *sources[i], options.read));
        const auto unknown =
            std::ranges::find(file.faults, Fault::Kind::kUnknownTarget, &Fault::kind);
        if (unknown != file.faults.end()) {
          left_out[i] = ToStatus(tree.DisplayPath(*sources[i]), *unknown);
          // With nothing else in the tree, an empty library would hide the cause.
          return logic_files == 1 ? left_out[i] : absl::OkStatus();
        }
        if (const absl::Status status = builder.Add(i, file); !status.ok()) {
          // The message starts with the relative path.
          return absl::Status(status.code(),
                              absl::StrCat(tree.DisplayPath(*sources[i]),
                                           status.message().substr(file.path.size())));
        }
        if (options.observe) options.observe(file);
        return absl::OkStatus();
      }));
  for (const absl::Status& status : left_out) {
    if (status.ok() || options.notes == nullptr) continue;
    const absl::string_view cause = status.message().substr(0, status.message().rfind(';'));
    options.notes->push_back(absl::StrCat(cause, "; the file is left out, as in upstream's build"));
  }
  return std::move(builder).Build(options.jobs);
}

}  // namespace gemmlogic
