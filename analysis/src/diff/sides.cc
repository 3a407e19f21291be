#include "diff/sides.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "binding.h"
#include "diff/changed_files.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/status_macros.h"
#include "solutions/type_fields.h"

namespace gemmlogic::analysis {
namespace {

using Filter = std::function<bool(const SourceFile&)>;

// A side before it is loaded.
struct Source {
  absl::string_view label;
  std::string name;
  LibraryOptions options;
  Behavior behavior;
  LibraryKind kind = LibraryKind::kLogic;
  Notes* notes = nullptr;  // It gets the notes on opening this side.

  template <typename T>
  absl::StatusOr<T> Labelled(absl::StatusOr<T> result) const {
    if (result.ok()) return result;
    return Annotate(label, result.status());
  }
};

// A side in git takes the shared kernel folder from its own revision, if that has it.
std::string KernelsOf(const SideOptions& side, const std::string& shared) {
  if (!side.kernels.empty()) return side.kernels;
  const std::optional<std::string> revision = RevisionOf(side.name);
  if (shared.empty() || !revision || RevisionOf(shared)) return shared;
  std::error_code error;
  const std::string path = std::filesystem::exists(shared, error)
                               ? "./" + std::filesystem::relative(shared, error).string()
                               : shared;
  return OpenGitTree(*revision, path).ok() ? absl::StrCat(*revision, ":", path) : shared;
}

// Returns the behaviour of the side called `name` where no option gives it one. Logic does not show
// its release, so it follows a compiled library on the other side.
absl::StatusOr<Behavior> OwnBehavior(const std::string& name, const std::string& other) {
  const LibraryKind kind = KindOfLibrary(name);
  if (kind == LibraryKind::kInstalled) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const InstalledRelease release, TellRelease(name));
    return release.behavior;
  }
  const std::string& compiled = kind == LibraryKind::kCompiled ? name : other;
  if (KindOfLibrary(compiled) != LibraryKind::kCompiled) return Behavior();
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library, Library::Open(compiled));
  return library.behavior();
}

absl::StatusOr<Source> Prepare(absl::string_view label, const SideOptions& side,
                               const SideOptions& other, const LibraryOptions& shared,
                               Notes* notes) {
  Source source = {label, side.name, shared, Behavior(), KindOfLibrary(side.name), notes};
  if (side.profile) source.options.profile = side.profile;
  if (!source.options.profile) {
    GEMMLOGIC_ASSIGN_OR_RETURN(source.behavior,
                               source.Labelled(OwnBehavior(side.name, other.name)));
  }
  source.behavior =
      BehaviorOf({.switches = side.switches}, BehaviorOf(source.options, source.behavior));
  source.options.kernels =
      source.kind == LibraryKind::kLogic ? KernelsOf(side, shared.kernels) : "";
  for (const SwitchInfo& info : Switches()) {
    source.options.switches[info.id] = source.behavior.has(info.id);
  }
  return source;
}

absl::StatusOr<std::unique_ptr<SourceTree>> OpenTree(const std::string& name) {
  return RevisionOf(name) ? OpenSourceTree(name) : OpenCheckout(name);
}

absl::StatusOr<std::vector<std::string>> CompareKernels(const Source& before, const Source& after) {
  if (before.options.kernels == after.options.kernels) return std::vector<std::string>();
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto old_tree,
                             before.Labelled(OpenTree(before.options.kernels)));
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto new_tree, after.Labelled(OpenTree(after.options.kernels)));
  return ChangedKernels({*old_tree, *new_tree}, after.options.jobs);
}

// Whether equal text means the same on both sides.
bool ReadAlike(const Source& before, const Source& after) {
  return before.kind == LibraryKind::kLogic && after.kind == LibraryKind::kLogic &&
         before.behavior == after.behavior &&
         before.options.kernels.empty() == after.options.kernels.empty();
}

// `remarks` gets what the report has to say about how the side was read.
absl::StatusOr<Side> Load(const Source& source, const LibraryPart& part, Notes& remarks) {
  Notes left_out;
  GEMMLOGIC_ASSIGN_OR_RETURN(
      Library library,
      source.Labelled(OpenLibrary(source.name, source.options, part, source.notes, left_out)));
  for (const std::string& note : left_out) {
    remarks.push_back(absl::StrCat("Not compared on the ", source.label, ": ", note, "."));
  }
  if (!library.release_known()) {
    remarks.push_back(absl::StrCat("The profile of the ", source.label, " is a guess."));
  }
  return Side{source.name, source.options, source.behavior, std::move(library)};
}

absl::StatusOr<Sides> LoadChanged(const Source& before, const Source& after, const Scope& scope) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto old_tree, before.Labelled(OpenTree(before.name)));
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto new_tree, after.Labelled(OpenTree(after.name)));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<std::string> kernels, CompareKernels(before, after));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      ChangedFiles files,
      FindChangedFiles({*old_tree, *new_tree}, kernels, scope, after.behavior, after.options.jobs));
  const Filter needed = [&](const SourceFile& file) { return files.needed.contains(file.path); };
  Notes notes;
  GEMMLOGIC_ASSIGN_OR_RETURN(Side old_side, Load(before, {.filter = needed}, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(Side new_side, Load(after, {.filter = needed}, notes));
  Sides sides = {std::move(old_side),
                 std::move(new_side),
                 std::move(files.affected),
                 std::move(files.all),
                 FileCounts{files.changed, files.needed.size()},
                 std::move(notes)};
  if (!files.absent.empty()) {
    sides.notes.push_back(
        absl::StrCat("Incomplete: this clone lacks the content of ", files.absent.size(),
                     " of the unchanged files, such as ", files.absent.front(),
                     ". Both sides are without them, so some of the changes may not be real."));
  }
  return sides;
}

absl::Status AddHeaders(const Library& library, std::vector<LogicHeader>& headers) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, library.Tables());
  for (const Table& table : tables) {
    const Hardware hardware = table.hardware();
    for (const ProblemType& type : table.problem_types()) {
      headers.push_back({.architecture = std::string(hardware.architecture),
                         .target = FindTarget(hardware.architecture),
                         .cu_count = hardware.cu_count,
                         .chip_ids = {hardware.chip_ids.begin(), hardware.chip_ids.end()},
                         .problem_type = type});
    }
  }
  return absl::OkStatus();
}

std::vector<const Target*> TargetsOf(const Library& library) {
  std::vector<const Target*> targets;
  for (const Hardware& hardware : library.hardware()) {
    const Target* target = FindTarget(hardware.architecture);
    if (target != nullptr && std::ranges::count(targets, target) == 0) targets.push_back(target);
  }
  return targets;
}

absl::StatusOr<Sides> LoadWhole(const Source& before, const Source& after, Scope scope) {
  const bool old_first = before.kind == LibraryKind::kInstalled;
  const Source& second_source = old_first ? after : before;
  Notes notes;
  GEMMLOGIC_ASSIGN_OR_RETURN(Side first, Load(old_first ? before : after, {scope}, notes));
  // An installation is for a few architectures, and has not lost the others.
  if (first.library.installed() && second_source.kind == LibraryKind::kLogic &&
      scope.targets.empty()) {
    scope.targets = TargetsOf(first.library);
    const auto name = [](std::string* out, const Target* target) {
      absl::StrAppend(out, target->name);
    };
    notes.push_back(absl::StrCat("Only the installed architectures are compared: ",
                                 absl::StrJoin(scope.targets, ", ", name), "."));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(Side second, Load(second_source, {scope}, notes));
  if (!old_first) std::swap(first, second);

  Sides sides = {.before = std::move(first), .after = std::move(second), .notes = std::move(notes)};
  GEMMLOGIC_RETURN_IF_ERROR(AddHeaders(sides.before.library, sides.all));
  GEMMLOGIC_RETURN_IF_ERROR(AddHeaders(sides.after.library, sides.all));
  sides.affected = sides.all;
  if (sides.before.library.installed() || sides.after.library.installed()) {
    sides.notes.push_back(absl::StrCat("Note: ", kSharedParametersNote, "."));
  }
  return sides;
}

}  // namespace

absl::StatusOr<Sides> LoadSides(const DiffOptions& options, Notes* notes) {
  Scope scope = ScopeOf(options.shapes);
  // Where a shape names a device, it is compared on that one, whatever the options' device is.
  if (options.device && scope.targets.empty()) {
    scope.targets = {options.device->target};
    for (const Shape& shape : options.shapes) {
      if (shape.device) scope.targets.push_back(shape.device->target);
    }
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Source before, Prepare("old side", options.before, options.after,
                                                          options.shared, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Source after, Prepare("new side", options.after, options.before,
                                                         options.shared, notes));
  if (ReadAlike(before, after)) return LoadChanged(before, after, scope);
  return LoadWhole(before, after, std::move(scope));
}

}  // namespace gemmlogic::analysis
