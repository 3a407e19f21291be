// The files of one run.
#pragma once

#include <memory>
#include <set>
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
  // This is true if the file was itself an argument.
  bool named = false;
  // This is true if the run takes in the folders beside the file's own.
  bool with_siblings = false;
  // This is true if the library that is built from an argument of the run has the file in it.
  bool built = false;

  // Returns whether the file is read as logic. One that is an argument is, whatever its name.
  bool is_logic() const { return named || IsLogicPath(file->path); }
};

// Returns whether two files are known, without reading them, to have the same content.
inline bool SameContent(const SourceFile& a, const SourceFile& b) {
  return !a.content_id.empty() && a.content_id == b.content_id;
}

// These are the files of a run, with the trees that they are read from.
struct Inputs {
  std::vector<std::unique_ptr<SourceTree>> trees;
  // Each file stands here once, in the order of the arguments.
  std::vector<Input> files;
  // The root is the nearest folder that holds all the arguments.
  std::string root;
  // These are the arguments that are folders, and the folders of those that are files.
  std::set<std::string> folders;
};

// Returns the absolute path that an argument has in the working tree. One of the form REV:PATH is
// an error if the revision lacks it.
absl::StatusOr<std::string> LocationOf(const std::string& argument);

// Opens a file or folder, which may be given as REV:PATH. If `revision` is not empty, it opens what
// the same place held then, and gives NotFound if that was nothing. With `with_ids`, the files of a
// working tree get their ids from git.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenArgument(const std::string& argument,
                                                         const std::string& revision,
                                                         bool with_ids);

// Lists the files below `options.paths`, less the excluded ones and the gate's own. A path that
// does not exist is an error. If `revision` is not empty, it lists the files that the same paths
// had then, and a path that did not exist has none.
absl::StatusOr<Inputs> OpenInputs(const LintOptions& options, const std::string& revision);

// Returns the folder at which the paths in a list start, when the list does not say. That is the
// one, at or above an argument, below which most of `names` are found, or empty if none is found
// anywhere. So one list serves a whole tree and any part of it, and a name fits just one file.
std::string FindStart(const std::vector<std::string>& names, const Inputs& inputs);

}  // namespace gemmlogic::lint
