// The files of one run.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/linter/linter.h"
#include "gemmlogic/logic/source_tree.h"

namespace gemmlogic::lint {

// An input is one file of a run, logic or not. It points into the Inputs that hold it.
struct Input {
  const SourceTree* tree;
  const SourceFile* file;
  // Messages call the file by this path.
  std::string path;
  // This is its absolute path.
  std::string location;
  // This is its path from Inputs::root, which is what a baseline calls it.
  std::string name;
  // This is true if the file was itself an argument.
  bool named = false;
  // This is true if the run takes in the folders beside the file's own.
  bool with_siblings = false;
  // This is true if the library that is built from an argument of the run has the file in it.
  bool built = false;

  // Returns whether the file is read as logic. One that is an argument is, whatever its name.
  bool is_logic() const { return named || IsLogicPath(file->path); }
};

// These are the files of a run, with the trees that they are read from.
struct Inputs {
  std::vector<std::unique_ptr<SourceTree>> trees;
  // Each file stands here once, in the order of the arguments.
  std::vector<Input> files;
  // The root is the nearest folder that holds all the arguments.
  std::string root;
};

// Lists the files below `options.paths`, less the excluded ones and the gate's own. A path that
// does not exist is an error.
absl::StatusOr<Inputs> OpenInputs(const LintOptions& options);

// Lists the files that the same paths had at the revision `options.since`. A path that did not
// exist then has none.
absl::StatusOr<Inputs> OpenPastInputs(const LintOptions& options);

// Returns the entry that a baseline or a known-bugs file has for `input`, or null if it has none.
// They may name a file from a folder above the argument, so that one list serves a whole tree and
// any part of it.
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
