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

// Keeps a small digest of each file, so that its model can be dropped at once.
class LibraryBuilder {
 public:
  // `behavior` is what the files are read with.
  explicit LibraryBuilder(Behavior behavior, bool installed = false);
  ~LibraryBuilder();

  // Thread-safe. Files merge in ascending `order`, however the calls interleave. An error for a
  // file with a fault or of a library type that cannot be selected from.
  absl::Status Add(size_t order, const LogicFile& file);
  absl::StatusOr<Library> Build(int jobs = 0) &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Which logic a library has to hold. Files outside it are not read past their header.
struct Scope {
  std::vector<const Target*> targets;  // None is all.
  // If there are any, only the types that could answer one of these problems.
  std::vector<Problem> problems;
  // If there are any, only the logic that serves one of these devices.
  std::vector<Device> devices;

  bool Includes(const LogicHeader& header, Behavior behavior) const;
};

struct BuildOptions {
  ReadOptions read;
  Scope scope;
  int jobs = 0;
  // If set, only the logic files for which it holds.
  std::function<bool(const SourceFile&)> filter;
  // If set, sees each file that goes in. Called from several threads at once.
  std::function<void(const LogicFile&)> observe;
};

// From the logic files of a tree, Experimental folders aside, merged in the order of their paths.
absl::StatusOr<Library> BuildLibrary(const SourceTree& tree, const BuildOptions& options);

}  // namespace gemmlogic
