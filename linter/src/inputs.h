// The files of one run.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/linter/linter.h"
#include "gemmlogic/logic/source_tree.h"

namespace gemmlogic::lint {

struct Input {
  const SourceTree* tree;
  const SourceFile* file;
  std::string path;      // For messages.
  std::string location;  // Absolute.
  std::string name;      // From Inputs::root: what a baseline calls it.
  bool named = false;    // It was itself an argument.
  bool with_siblings = false;

  bool is_logic() const { return named || IsLogicPath(file->path); }
};

struct Inputs {
  std::vector<std::unique_ptr<SourceTree>> trees;
  std::vector<Input> files;  // Each once, in the order of the arguments.
  std::string root;          // The nearest folder that holds all the arguments.
};

absl::StatusOr<Inputs> OpenInputs(const LintOptions& options);
// The same paths as they were at the revision `options.since`.
absl::StatusOr<Inputs> OpenPastInputs(const LintOptions& options);

// The value that a baseline or a known-bugs file holds for a file, or null. They may name it from a
// folder above the argument, so that one list serves a whole tree and any part of it.
template <typename Map>
auto* FindByPath(Map& map, const Input& input) {
  auto found = map.find(input.name);
  const size_t last = input.location.size() - input.file->path.size();
  for (size_t start = 1; found == map.end() && start <= last; ++start) {
    if (input.location[start - 1] == '/') found = map.find(input.location.substr(start));
  }
  return found == map.end() ? nullptr : &*found;
}

}  // namespace gemmlogic::lint
