#include "gemmlogic/analysis/open.h"

#include <sys/stat.h>

#include <atomic>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "binding.h"
#include "gemmlogic/internal/lfs_pointer.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/installed_builder.h"
#include "notes.h"

namespace gemmlogic::analysis {
namespace {

// A compiled library is recognised by this many bytes at its start.
constexpr size_t kSignatureBytes = 8;

// Returns the first bytes of a regular file. Anything else, such as a pipe, is not touched.
absl::StatusOr<std::string> StartOfFile(const std::string& name, size_t bytes) {
  struct stat facts = {};
  if (::stat(name.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) {
    return absl::NotFoundError("not a regular file");
  }
  return ReadFileStart(name, bytes);
}

// What the files that were read suggest to the user.
struct Hints {
  std::atomic<bool> old_version = false;
  std::atomic<bool> source_missing = false;

  void Observe(const LogicFile& file) {
    if (absl::StartsWith(file.header.version, "4.")) old_version = true;
    for (const LogicSolution& solution : file.solutions) {
      if (solution.spec.source_missing) source_missing = true;
    }
  }

  void Give(const LibraryOptions& options, Notes* notes) const {
    if (old_version && !options.profile) {
      AddNote(notes,
              "the logic says version 4.x, as that of ROCm 6.4 and before does; --profile 6.4 or "
              "--profile 2024 selects as hipBLASLt did then");
    }
    if (source_missing) {
      AddNote(
          notes,
          "custom kernels take parameters from their sources; without --kernels DIR, answers that "
          "name one are estimates");
    }
  }
};

// A single file that is not named as logic may be all that a clone has of a compiled library.
absl::Status CheckNotPointer(const std::string& name) {
  if (IsLogicPath(name)) return absl::OkStatus();
  const absl::StatusOr<std::string> start = StartOfFile(name, kLfsPointerStart.size());
  return start.ok() ? Annotate(name, CheckNotLfsPointer(*start)) : absl::OkStatus();
}

absl::StatusOr<Library> BuildFromLogic(const std::string& name, const LibraryOptions& options,
                                       BuildOptions build, Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckNotPointer(name));
  std::unique_ptr<KernelSources> sources;
  if (!options.kernels.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(auto tree, OpenSourceTree(options.kernels));
    sources = std::make_unique<KernelSources>(std::move(tree));
    build.read.kernels = sources.get();
  }
  Hints hints;
  build.observe = [&hints](const LogicFile& file) { hints.Observe(file); };
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto tree, OpenSourceTree(name));
  GEMMLOGIC_ASSIGN_OR_RETURN(Library library, BuildLibrary(*tree, build));
  hints.Give(options, notes);
  return library;
}

absl::StatusOr<Library> BuildFromInstalled(const std::string& name, const LibraryOptions& options,
                                           BuildOptions build, Notes* notes) {
  InstalledRelease release;
  if (!options.profile) {
    GEMMLOGIC_ASSIGN_OR_RETURN(release, TellRelease(name));
  }
  build.read.behavior = BehaviorOf(options, release.behavior);
  build.release_known = release.doubt.empty();
  GEMMLOGIC_ASSIGN_OR_RETURN(Library library, BuildInstalledLibrary(name, build, build.notes));
  if (!build.release_known) {
    AddNote(notes, absl::StrCat(name, " is of a release that gemmlogic does not know: ",
                                release.doubt, ". The nearest profile, ", release.behavior.Name(),
                                ", is followed and plans are estimates; --profile settles it"));
  }
  return library;
}

}  // namespace

LibraryKind KindOfLibrary(const std::string& name) {
  if (IsInstalledLibrary(name)) return LibraryKind::kInstalled;
  const absl::StatusOr<std::string> start = StartOfFile(name, kSignatureBytes);
  return start.ok() && Library::HasSignature(*start) ? LibraryKind::kCompiled : LibraryKind::kLogic;
}

Behavior BehaviorOf(const LibraryOptions& options, Behavior base) {
  Behavior behavior = options.profile.value_or(base);
  for (const auto& [id, on] : options.switches) behavior = behavior.With(id, on);
  return behavior;
}

absl::StatusOr<Library> OpenLibrary(const std::string& name, const LibraryOptions& options,
                                    const LibraryPart& part, Notes* notes, Notes& left_out) {
  const LibraryKind kind = KindOfLibrary(name);
  if (kind == LibraryKind::kCompiled) return Library::Open(name);
  const BuildOptions build = {.read = {.behavior = BehaviorOf(options)},
                              .scope = part.scope,
                              .jobs = options.jobs,
                              .filter = part.filter,
                              .notes = &left_out};
  absl::StatusOr<Library> library = kind == LibraryKind::kInstalled
                                        ? BuildFromInstalled(name, options, build, notes)
                                        : BuildFromLogic(name, options, build, notes);
  for (const std::string& note : left_out) AddNote(notes, note);
  return library;
}

absl::StatusOr<Library> OpenLibrary(const std::string& name, const LibraryOptions& options,
                                    const LibraryPart& part, Notes* notes) {
  Notes left_out;
  return OpenLibrary(name, options, part, notes, left_out);
}

absl::StatusOr<Selector> BindLibrary(const Library& library, const Device& device,
                                     const LibraryOptions& options) {
  return library.Bind(device, {.grid = options.grid,
                               .behavior = BehaviorOf(options, library.behavior()),
                               .environment = options.environment});
}

absl::StatusOr<Selector> BindForShape(const Library& library, const Device& device,
                                      LibraryOptions options, const Shape& shape) {
  options.environment = options.environment.With(shape.environment);
  absl::StatusOr<Selector> selector = BindLibrary(library, device, options);
  if (selector.ok() || shape.line == 0 || shape.environment == kEmptyEnvironment) return selector;
  return Annotate(absl::StrCat("line ", shape.line), selector.status());
}

absl::StatusOr<Selector> Selectors::For(const Device& device, const Shape& shape) {
  const Environment environment = options_.environment.With(shape.environment);
  for (const Selector& selector : bound_) {
    if (selector.device() == device && selector.environment() == environment) return selector;
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(Selector selector, BindForShape(library_, device, options_, shape));
  return bound_.emplace_back(std::move(selector));
}

std::string DescribeEnvironment(const Environment& environment) {
  return absl::StrJoin(environment.Variables(), " ", [](std::string* out, const Parameter& each) {
    absl::StrAppend(out, each.name, "=", each.value);
  });
}

std::string DescribeProfile(Behavior behavior, const Environment& environment) {
  const std::string variables = DescribeEnvironment(environment);
  return absl::StrCat(behavior.Name(), variables.empty() ? "" : " with ", variables);
}

}  // namespace gemmlogic::analysis
