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
#include "diff/list_few.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/predicates.h"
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

// What there is to say about how the sides were read: see Sides::notes and Sides::gaps.
struct ReadingRemarks {
  void Add(const std::string& note, bool gap) {
    notes.push_back(note);
    if (gap) gaps.push_back(note);
  }

  // Whether the verdict speaks of all devices, and so of those of unknown targets too.
  bool every_device = true;
  Notes notes;
  Notes gaps;
};

// A side in git takes the shared kernel folder from its own revision. If that lacks it, nothing
// tells what the kernels were.
std::string KernelsOf(absl::string_view label, const SideOptions& side, std::string shared,
                      ReadingRemarks& remarks) {
  if (!side.kernels.empty()) return side.kernels;
  if (!side.shared_kernels.empty()) shared = side.shared_kernels;
  const std::optional<std::string> revision = RevisionOf(side.name);
  if (shared.empty() || !revision || RevisionOf(shared)) return shared;
  std::error_code error;
  const std::string path = std::filesystem::exists(shared, error)
                               ? "./" + std::filesystem::relative(shared, error).string()
                               : shared;
  if (OpenGitTree(*revision, path).ok()) return absl::StrCat(*revision, ":", path);
  remarks.Add(absl::StrCat("The kernels of the ", label, " are not known: ", *revision,
                           " does not hold the folder ", shared,
                           ", so those on disk stand in. Name that side's own to compare them."),
              /*gap=*/true);
  return shared;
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
                               const SideOptions& other, const LibraryOptions& shared, Notes* notes,
                               ReadingRemarks& remarks) {
  Source source = {label, side.name, shared, Behavior(), KindOfLibrary(side.name), notes};
  if (side.profile) source.options.profile = side.profile;
  if (!source.options.profile) {
    GEMMLOGIC_ASSIGN_OR_RETURN(source.behavior,
                               source.Labelled(OwnBehavior(side.name, other.name)));
  }
  source.behavior =
      BehaviorOf({.switches = side.switches}, BehaviorOf(source.options, source.behavior));
  source.options.kernels =
      source.kind == LibraryKind::kLogic ? KernelsOf(label, side, shared.kernels, remarks) : "";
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

absl::StatusOr<Side> Load(const Source& source, const LibraryPart& part, ReadingRemarks& remarks) {
  Notes left_out;
  GEMMLOGIC_ASSIGN_OR_RETURN(
      Library library,
      source.Labelled(OpenLibrary(source.name, source.options, part, source.notes, left_out)));
  // Logic is left out for an unknown target. With a filter, the caller knows whether it changed.
  const bool gap = library.installed() || (remarks.every_device && !part.filter);
  for (const std::string& note : left_out) {
    remarks.Add(absl::StrCat("Not compared on the ", source.label, ": ", note, "."), gap);
  }
  if (!library.release_known()) {
    remarks.Add(absl::StrCat("The profile of the ", source.label, " is a guess."), /*gap=*/true);
  }
  return Side{source.name, source.options, source.behavior, std::move(library)};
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

bool AnyServes(const std::vector<LogicHeader>& logic, const Device& device) {
  return std::ranges::any_of(
      logic, [&](const LogicHeader& header) { return Serves(HardwareOf(header), device); });
}

absl::Status NoLogicFor(const Device& device) {
  return absl::InvalidArgumentError(absl::StrCat("no logic of either side serves ",
                                                 DeviceName(device),
                                                 ", so there is nothing to compare on it"));
}

void RemarkOnUnread(const ChangedFiles& files, ReadingRemarks& remarks) {
  if (remarks.every_device && !files.unknown_targets.empty()) {
    remarks.Add(absl::StrCat("Logic for a target that gemmlogic does not know has changed: ",
                             ListFew(files.unknown_targets), "."),
                /*gap=*/true);
  }
  if (files.absent.empty()) return;
  const std::string rivals =
      files.absent_rivals.empty()
          ? "none competes with a changed file"
          : absl::StrCat("these can compete with a changed file: ", ListFew(files.absent_rivals));
  remarks.Add(absl::StrCat("Incomplete: this clone lacks the content of ", files.absent.size(),
                           " of the unchanged files, and both sides are without them. To judge by "
                           "their paths, ",
                           rivals, "."),
              /*gap=*/!files.paths.empty());
}

absl::StatusOr<Sides> LoadChanged(const Source& before, const Source& after, const Scope& scope,
                                  const std::optional<Device>& device, ReadingRemarks& remarks) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto old_tree, before.Labelled(OpenTree(before.name)));
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto new_tree, after.Labelled(OpenTree(after.name)));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<std::string> kernels, CompareKernels(before, after));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      ChangedFiles files,
      FindChangedFiles({*old_tree, *new_tree, !RevisionOf(before.name) && !RevisionOf(after.name)},
                       kernels, scope, after.behavior, after.options.jobs));
  const Filter needed = [&](const SourceFile& file) { return files.needed.contains(file.path); };
  GEMMLOGIC_ASSIGN_OR_RETURN(Side old_side, Load(before, {.filter = needed}, remarks));
  GEMMLOGIC_ASSIGN_OR_RETURN(Side new_side, Load(after, {.filter = needed}, remarks));
  if (device && files.absent.empty() && !AnyServes(files.all, *device)) return NoLogicFor(*device);
  RemarkOnUnread(files, remarks);
  // The start of a file need not show its CU count or chip ids, and its table does.
  GEMMLOGIC_RETURN_IF_ERROR(AddHeaders(old_side.library, files.all));
  GEMMLOGIC_RETURN_IF_ERROR(AddHeaders(new_side.library, files.all));
  return Sides{.before = std::move(old_side),
               .after = std::move(new_side),
               .affected = std::move(files.affected),
               .all = std::move(files.all),
               .files = FileCounts{files.changed, files.needed.size()},
               .changed_paths = std::move(files.paths),
               .missing_files = std::move(files.absent_rivals)};
}

std::vector<const Target*> TargetsOf(const Library& library) {
  std::vector<const Target*> targets;
  for (const Hardware& hardware : library.hardware()) {
    const Target* target = FindTarget(hardware.architecture);
    if (target != nullptr && std::ranges::count(targets, target) == 0) targets.push_back(target);
  }
  return targets;
}

absl::StatusOr<Sides> LoadWhole(const Source& before, const Source& after, Scope scope,
                                ReadingRemarks& remarks) {
  const bool old_first = before.kind == LibraryKind::kInstalled;
  const Source& second_source = old_first ? after : before;
  GEMMLOGIC_ASSIGN_OR_RETURN(Side first, Load(old_first ? before : after, {scope}, remarks));
  // An installation is for a few architectures, and has not lost the others.
  if (first.library.installed() && second_source.kind == LibraryKind::kLogic &&
      scope.targets.empty()) {
    scope.targets = TargetsOf(first.library);
    const auto name = [](std::string* out, const Target* target) {
      absl::StrAppend(out, target->name);
    };
    remarks.notes.push_back(absl::StrCat("Only the installed architectures are compared: ",
                                         absl::StrJoin(scope.targets, ", ", name), "."));
  }
  const bool read_once = before.name == after.name && before.behavior == after.behavior &&
                         before.options.kernels == after.options.kernels;
  GEMMLOGIC_ASSIGN_OR_RETURN(Side second,
                             read_once ? first : Load(second_source, {scope}, remarks));
  if (!old_first) std::swap(first, second);

  Sides sides = {.before = std::move(first), .after = std::move(second)};
  GEMMLOGIC_RETURN_IF_ERROR(AddHeaders(sides.before.library, sides.all));
  GEMMLOGIC_RETURN_IF_ERROR(AddHeaders(sides.after.library, sides.all));
  sides.affected = sides.all;
  if (sides.before.library.installed() || sides.after.library.installed()) {
    remarks.notes.push_back(absl::StrCat("Note: ", kSharedParametersNote, "."));
  }
  return sides;
}

// The sides were read for the scope's problems alone, so logic of another type may serve the
// device.
absl::Status RequireServed(const Source& before, const Source& after, const Sides& sides,
                           const Scope& scope, const Device& device) {
  if (AnyServes(sides.all, device)) return absl::OkStatus();
  if (scope.problems.empty()) return NoLogicFor(device);
  ReadingRemarks unused;
  GEMMLOGIC_ASSIGN_OR_RETURN(const Sides whole,
                             LoadWhole(before, after, {.targets = {device.target}}, unused));
  return AnyServes(whole.all, device) ? absl::OkStatus() : NoLogicFor(device);
}

// Returns the old side's device and the new side's, or none if neither side has one of its own.
absl::StatusOr<std::vector<Device>> SideDevices(const DiffOptions& options) {
  std::vector<Device> devices;
  if (!options.before.device && !options.after.device) return devices;
  for (const SideOptions* side : {&options.before, &options.after}) {
    if (!side->device && !options.device) {
      return absl::InvalidArgumentError(absl::StrCat("one side has a device, so the ",
                                                     devices.empty() ? "old" : "new",
                                                     " side needs one too"));
    }
    devices.push_back(side->device ? *side->device : *options.device);
  }
  return devices;
}

}  // namespace

bool ServedAlike(const Device& one, Device other) {
  if (!one.target->selects_by_chip_id) other.chip_id = one.chip_id;
  return one == other;
}

absl::StatusOr<Sides> LoadSides(const DiffOptions& options, const std::vector<Shape>& kinds,
                                Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Device> own, SideDevices(options));
  Scope scope = ScopeOf(kinds);
  if (!own.empty()) scope = {.targets = {own[0].target, own[1].target}, .problems = scope.problems};
  // Where a shape names a device, it is compared on that one, whatever the options' device is.
  if (options.device && scope.targets.empty()) {
    scope.targets = {options.device->target};
    for (const Shape& shape : kinds) {
      if (shape.device) scope.targets.push_back(shape.device->target);
    }
  }
  ReadingRemarks remarks = {.every_device = scope.targets.empty()};
  GEMMLOGIC_ASSIGN_OR_RETURN(const Source before, Prepare("old side", options.before, options.after,
                                                          options.shared, notes, remarks));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Source after, Prepare("new side", options.after, options.before,
                                                         options.shared, notes, remarks));
  // On two devices, logic that has not changed can answer differently too.
  GEMMLOGIC_ASSIGN_OR_RETURN(Sides sides,
                             own.empty() && ReadAlike(before, after)
                                 ? LoadChanged(before, after, scope, options.device, remarks)
                                 : LoadWhole(before, after, scope, remarks));
  if (!own.empty()) {
    sides.before.device = own[0];
    sides.after.device = own[1];
    for (const Device& device : own) {
      GEMMLOGIC_RETURN_IF_ERROR(RequireServed(before, after, sides, scope, device));
    }
  } else if (options.device && !sides.files) {
    GEMMLOGIC_RETURN_IF_ERROR(RequireServed(before, after, sides, scope, *options.device));
  }
  if (const Notes& unread = options.unread_shapes; !unread.empty()) {
    remarks.Add(absl::StrCat("Not compared, because it cannot be read: ", ListFew(unread), "."),
                /*gap=*/true);
  }
  sides.notes = std::move(remarks.notes);
  sides.gaps = std::move(remarks.gaps);
  return sides;
}

}  // namespace gemmlogic::analysis
