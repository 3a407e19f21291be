#include "inputs.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "folders.h"
#include "gemmlogic/internal/git_place.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/builder.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

// Where an argument lies in the working tree.
struct Place {
  std::string location;
  bool is_folder;
};

absl::StatusOr<Place> PlaceOfArgument(const std::string& argument) {
  if (!RevisionOf(argument)) return Place{Absolute(argument), IsFolder(argument)};
  GEMMLOGIC_ASSIGN_OR_RETURN(const GitPlace place, FindGitPlace(argument));
  return Place{Absolute(place.path), place.is_folder};
}

}  // namespace

absl::StatusOr<std::string> LocationOf(const std::string& argument) {
  GEMMLOGIC_ASSIGN_OR_RETURN(Place place, PlaceOfArgument(argument));
  return std::move(place.location);
}

absl::StatusOr<std::unique_ptr<SourceTree>> OpenArgument(const std::string& argument,
                                                         const std::string& revision,
                                                         bool with_ids) {
  const bool in_git = RevisionOf(argument).has_value();
  if (revision.empty())
    return with_ids && !in_git ? OpenCheckout(argument) : OpenSourceTree(argument);
  if (!in_git) return OpenPastCheckout(revision, argument);
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string location, LocationOf(argument));
  return OpenPastCheckout(revision, location);
}

absl::StatusOr<Inputs> OpenInputs(const LintOptions& options, const std::string& revision) {
  if (options.paths.empty()) return absl::InvalidArgumentError("no logic file or folder is given");
  Inputs inputs;
  // The gate's own files are YAML too, and may lie in the tree.
  std::set<std::string> own_files;
  for (const std::string& own : {options.baseline, options.write_baseline, options.known_bugs}) {
    if (!own.empty()) own_files.insert(Absolute(own));
  }
  // Two revisions of one file are two inputs.
  std::map<std::pair<std::string, std::string>, size_t> index_of;
  for (const std::string& path : options.paths) {
    auto opened = OpenArgument(path, revision, /*with_ids=*/!options.since.empty());
    if (!revision.empty() && absl::IsNotFound(opened.status())) continue;  // All of it is new.
    GEMMLOGIC_ASSIGN_OR_RETURN(std::unique_ptr<SourceTree> tree, std::move(opened));
    GEMMLOGIC_ASSIGN_OR_RETURN(const Place place, PlaceOfArgument(path));
    // What was a folder at `revision` may be gone at present.
    const bool named = !place.is_folder && tree->files().size() == 1 &&
                       tree->files().front().path == BaseName(place.location);
    const std::string folder = named ? Parent(place.location) : place.location;
    inputs.root = inputs.root.empty() ? folder : CommonFolder(inputs.root, folder);
    inputs.folders.insert(folder);
    const bool with_siblings = !named && !ReadFolders(Join(folder, "file")).library_type;
    const std::string source = revision.empty() ? RevisionOf(path).value_or("") : revision;
    for (const SourceFile& file : tree->files()) {
      const std::string location = Join(folder, file.path);
      if (own_files.contains(location) || Matches(options.exclude, location)) continue;
      const auto [known, is_new] = index_of.try_emplace({source, location}, inputs.files.size());
      if (is_new) inputs.files.push_back({tree.get(), &file, tree->DisplayPath(file), location});
      // Where arguments overlap, their order must not decide which rules see the file.
      Input& input = inputs.files[known->second];
      input.named |= named;
      input.built |= IsBuiltPath(file.path);
      input.with_siblings |= with_siblings;
    }
    inputs.trees.push_back(std::move(tree));
  }
  return inputs;
}

std::string FindStart(const std::vector<std::string>& names, const Inputs& inputs) {
  std::set<std::string> in_run;
  for (const Input& input : inputs.files) in_run.insert(input.location);
  std::set<std::string> tried;
  std::string best;
  ptrdiff_t most = 0;
  const auto climb = [&](std::string folder) {
    for (; !folder.empty() && tried.insert(folder).second; folder = Parent(folder)) {
      const ptrdiff_t found = std::ranges::count_if(names, [&](const std::string& name) {
        const std::string location = Join(folder, name);
        return in_run.contains(location) || Exists(location);
      });
      if (found <= most) continue;
      most = found;
      best = folder;
    }
  };
  climb(inputs.root);
  for (const std::string& folder : inputs.folders) climb(folder);
  return best;
}

}  // namespace gemmlogic::lint
