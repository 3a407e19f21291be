// Logic files to a Library. Part of gemmlogic::builder.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/reader.h"
#include "gemmlogic/logic/source_tree.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic {

// Makes a library from files that the caller reads. It keeps a small digest of each, so that a
// file's model can be dropped at once.
class LibraryBuilder {
 public:
  // `behavior` must be what the files are read with.
  explicit LibraryBuilder(Behavior behavior, bool installed = false);
  ~LibraryBuilder();

  // Adds a file, from any thread. Files merge in ascending `order`, however the calls interleave. A
  // file with a fault, or of a library type that cannot be selected from, is an error.
  absl::Status Add(size_t order, const LogicFile& file);

  // Records that the behaviour is a guess: see Library::release_known().
  void MarkReleaseUnknown();

  // Merges the files on `jobs` threads, or on one for each core if that is 0.
  absl::StatusOr<Library> Build(int jobs = 0) &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The questions that a library has to answer. Files that cannot change those answers are not read
// past their header. A scope may take in more than it needs, and never takes in less.
struct Scope {
  // If there are any, only the logic for these targets is needed.
  std::vector<const Target*> targets;
  // If there are any, only the types that could answer one of these problems are needed.
  std::vector<Problem> problems;
  // If there are any, only the logic that serves one of these devices is needed.
  std::vector<Device> devices;

  // Returns whether logic with this header may answer a question of the scope.
  bool Includes(const LogicHeader& header, Behavior behavior) const;
};

// How a library is built from a tree of logic or from an installed library.
struct BuildOptions {
  ReadOptions read;
  Scope scope;
  // The number of threads, or 0 for one on each core.
  int jobs = 0;
  // If this is set, only the files for which it returns true are read.
  std::function<bool(const SourceFile&)> filter;
  // If this is set, it sees each file that goes in. It is called from several threads at once.
  std::function<void(const LogicFile&)> observe;
  // If this is set, it receives a sentence for each file that upstream's build would leave out too,
  // in the order of their paths.
  std::vector<std::string>* notes = nullptr;
  // Whether `read.behavior` is known to be an installed library's: see Library::release_known().
  bool release_known = true;
};

// Returns whether the file at `relative_path` in a tree goes into that tree's library: it is a
// logic file, and no folder between it and the tree's root is an Experimental one.
bool IsBuiltPath(absl::string_view relative_path);

// Builds a library from the files of `tree` for which IsBuiltPath() holds, merged in the order of
// their paths. A file for an unknown target is left out with a note. It is NotFound if the tree has
// no such file, and an error if its only one is left out.
absl::StatusOr<Library> BuildLibrary(const SourceTree& tree, const BuildOptions& options);

}  // namespace gemmlogic
