#include "gemmlogic/analysis/open.h"

#include <sys/stat.h>

#include <atomic>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "binding.h"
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
      AddNote(notes, "the logic says version 4.x; --profile 2024 selects as hipBLASLt did then");
    }
    if (source_missing) {
      AddNote(
          notes,
          "custom kernels take parameters from their sources; without --kernels DIR, answers that "
          "name one are estimates");
    }
  }
};

absl::StatusOr<Library> BuildFromLogic(const std::string& name, const std::string& kernels,
                                       BuildOptions options) {
  std::unique_ptr<KernelSources> sources;
  if (!kernels.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(auto tree, OpenSourceTree(kernels));
    sources = std::make_unique<KernelSources>(std::move(tree));
    options.read.kernels = sources.get();
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto tree, OpenSourceTree(name));
  return BuildLibrary(*tree, options);
}

absl::StatusOr<Library> BuildFromInstalled(const std::string& name, const BuildOptions& options,
                                           Notes* notes) {
  std::vector<std::string> left_out;
  absl::StatusOr<Library> library = BuildInstalledLibrary(name, options, &left_out);
  for (const std::string& note : left_out) AddNote(notes, note);
  return library;
}

// A damaged table is reported whether or not this run would have needed it.
absl::StatusOr<Library> OpenCompiled(const std::string& name) {
  GEMMLOGIC_ASSIGN_OR_RETURN(Library library, Library::Open(name));
  GEMMLOGIC_RETURN_IF_ERROR(library.Tables().status());
  return library;
}

}  // namespace

LibraryKind KindOfLibrary(const std::string& name) {
  if (IsInstalledLibrary(name)) return LibraryKind::kInstalled;
  struct stat facts = {};
  if (::stat(name.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return LibraryKind::kLogic;
  const absl::StatusOr<std::string> start = ReadFileStart(name, kSignatureBytes);
  return start.ok() && Library::HasSignature(*start) ? LibraryKind::kCompiled : LibraryKind::kLogic;
}

Behavior BehaviorOf(const LibraryOptions& options, Behavior base) {
  Behavior behavior = options.profile.value_or(base);
  for (const auto& [id, on] : options.switches) behavior = behavior.With(id, on);
  return behavior;
}

absl::StatusOr<Library> OpenLibrary(const std::string& name, const LibraryOptions& options,
                                    const LibraryPart& part, Notes* notes) {
  const LibraryKind kind = KindOfLibrary(name);
  if (kind == LibraryKind::kCompiled) return OpenCompiled(name);
  Hints hints;
  const BuildOptions build = {.read = {.behavior = BehaviorOf(options)},
                              .scope = part.scope,
                              .jobs = options.jobs,
                              .filter = part.filter,
                              .observe = [&hints](const LogicFile& file) { hints.Observe(file); }};
  absl::StatusOr<Library> library = kind == LibraryKind::kInstalled
                                        ? BuildFromInstalled(name, build, notes)
                                        : BuildFromLogic(name, options.kernels, build);
  if (library.ok()) hints.Give(options, notes);
  return library;
}

absl::StatusOr<Selector> BindLibrary(const Library& library, const Device& device,
                                     const LibraryOptions& options) {
  return library.Bind(device,
                      {.grid = options.grid, .behavior = BehaviorOf(options, library.behavior())});
}

absl::StatusOr<Selector> Selectors::For(const Device& device) {
  for (const Selector& selector : bound_) {
    if (selector.device() == device) return selector;
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(Selector selector, BindLibrary(library_, device, options_));
  return bound_.emplace_back(std::move(selector));
}

}  // namespace gemmlogic::analysis
