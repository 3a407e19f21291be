#include "library_options.h"

#include <sys/stat.h>

#include <atomic>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/installed_builder.h"

namespace gemmlogic::tools {
namespace {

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

  void Give(const LibraryOptions& options) const {
    if (old_version && options.profile.empty()) {
      Note("the logic says version 4.x; --profile 2024 selects as hipBLASLt did then");
    }
    if (source_missing) {
      Note(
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

absl::StatusOr<Library> BuildFromInstalled(const std::string& name, const BuildOptions& options) {
  std::vector<std::string> notes;
  absl::StatusOr<Library> library = BuildInstalledLibrary(name, options, &notes);
  for (const std::string& note : notes) Note(note);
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
  const absl::StatusOr<std::string> start = ReadFileStart(name, 8);
  return start.ok() && Library::HasSignature(*start) ? LibraryKind::kCompiled : LibraryKind::kLogic;
}

void LibraryOptions::AddTo(Command& command) {
  const std::string heading = "Library";
  command.Add("--kernels", kernels, "The sources of custom kernels: a folder or REV:PATH")
      .ValueName("DIR")
      .Group(heading);
  command
      .Add("--profile", profile, "Which hipBLASLt to follow; 2026 unless the library is compiled")
      .OneOf({"2024", "2026"})
      .Group(heading);
  command.Add("--behavior", switches, "Depart from the profile in one switch")
      .ValueName("NAME=on|off")
      .Delimiter(',')
      .Group(heading);
  command
      .Add("--grid", grid, "How GridBased tables are searched; as their headers say unless given")
      .OneOf({"binary", "kdtree"})
      .Group(heading);
  command.AddJobs(jobs).Group(heading);
}

absl::StatusOr<Behavior> LibraryOptions::Resolve(Behavior base) const {
  if (!profile.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(base, Behavior::Profile(profile));
  }
  for (const std::string& setting : switches) {
    GEMMLOGIC_ASSIGN_OR_RETURN(base, base.With(setting));
  }
  return base;
}

absl::StatusOr<Library> LibraryOptions::Load(const std::string& name, const Scope& scope,
                                             std::function<bool(const SourceFile&)> filter) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Behavior behavior, Resolve());
  const LibraryKind kind = KindOfLibrary(name);
  if (kind == LibraryKind::kCompiled) return OpenCompiled(name);
  Hints hints;
  const BuildOptions options = {
      .read = {.behavior = behavior},
      .scope = scope,
      .jobs = jobs,
      .filter = std::move(filter),
      .observe = [&hints](const LogicFile& file) { hints.Observe(file); }};
  absl::StatusOr<Library> library = kind == LibraryKind::kInstalled
                                        ? BuildFromInstalled(name, options)
                                        : BuildFromLogic(name, kernels, options);
  if (library.ok()) hints.Give(*this);
  return library;
}

absl::StatusOr<Selector> LibraryOptions::Bind(const Library& library, const Device& device) const {
  BindOptions options;
  GEMMLOGIC_ASSIGN_OR_RETURN(options.behavior, Resolve(library.behavior()));
  if (!grid.empty()) options.grid = grid == "kdtree" ? GridSearch::kKdTree : GridSearch::kBinary;
  return library.Bind(device, options);
}

absl::StatusOr<Selector> Selectors::For(const Device& device) {
  for (const Selector& selector : bound_) {
    if (selector.device() == device) return selector;
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(Selector selector, options_->Bind(library_, device));
  return bound_.emplace_back(std::move(selector));
}

}  // namespace gemmlogic::tools
