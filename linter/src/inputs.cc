#include "inputs.h"

#include <map>
#include <set>
#include <utility>

#include "folders.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/builder.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

using Opened = absl::StatusOr<std::unique_ptr<SourceTree>>;

std::string FolderOf(const std::string& path) {
  return IsFolder(path) ? Absolute(path) : Parent(Absolute(path));
}

std::string CommonFolder(const std::vector<std::string>& paths) {
  std::string root = FolderOf(paths.front());
  for (const std::string& path : paths) {
    const std::string folder = FolderOf(path);
    while (folder != root && !IsBelow(folder, root)) root = Parent(root);
  }
  return root;
}

// `open` may give null for a path that is to be passed over.
absl::StatusOr<Inputs> Open(const LintOptions& options,
                            Opened (*open)(const LintOptions&, const std::string&)) {
  if (options.paths.empty()) return absl::InvalidArgumentError("no logic file or folder is given");
  Inputs inputs = {.root = CommonFolder(options.paths)};
  // The gate's own files are YAML too, and may lie in the tree.
  std::set<std::string> own_files;
  for (const std::string& own : {options.baseline, options.write_baseline, options.known_bugs}) {
    if (!own.empty()) own_files.insert(Absolute(own));
  }
  std::map<std::string, size_t> index_of;
  for (const std::string& path : options.paths) {
    GEMMLOGIC_ASSIGN_OR_RETURN(std::unique_ptr<SourceTree> tree, open(options, path));
    if (tree == nullptr) continue;
    const bool named = !IsFolder(path);
    const std::string folder = FolderOf(path);
    const bool with_siblings = !named && !ReadFolders(Join(folder, "file")).library_type;
    for (const SourceFile& file : tree->files()) {
      const std::string location = Join(folder, file.path);
      if (own_files.contains(location) || Matches(options.exclude, location)) continue;
      const auto [known, is_new] = index_of.try_emplace(location, inputs.files.size());
      if (is_new) {
        inputs.files.push_back({tree.get(), &file, tree->DisplayPath(file), location,
                                RelativeTo(location, inputs.root), named});
      }
      // Where arguments overlap, their order must not decide which rules see the file.
      Input& input = inputs.files[known->second];
      input.built |= IsBuiltPath(file.path);
      input.with_siblings |= with_siblings;
    }
    inputs.trees.push_back(std::move(tree));
  }
  return inputs;
}

Opened OpenPresent(const LintOptions& options, const std::string& path) {
  return options.since.empty() ? OpenFolder(path) : OpenCheckout(path);
}

Opened OpenPast(const LintOptions& options, const std::string& path) {
  Opened tree = OpenPastCheckout(options.since, path);
  if (absl::IsNotFound(tree.status())) return nullptr;  // All of it is new.
  return tree;
}

}  // namespace

absl::StatusOr<Inputs> OpenInputs(const LintOptions& options) { return Open(options, OpenPresent); }

absl::StatusOr<Inputs> OpenPastInputs(const LintOptions& options) {
  return Open(options, OpenPast);
}

}  // namespace gemmlogic::lint
