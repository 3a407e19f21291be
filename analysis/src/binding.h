// Applies LibraryOptions to behaviours and to selectors.
#pragma once

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/open.h"

namespace gemmlogic::analysis {

// Returns the options' profile, or else `base`, with the options' switches set.
Behavior BehaviorOf(const LibraryOptions& options, Behavior base = {});

// Binds a library once to each device that is asked for.
class Selectors {
 public:
  Selectors(Library library, LibraryOptions options)
      : library_(std::move(library)), options_(std::move(options)) {}

  const Library& library() const { return library_; }
  // Returns the selector for `device`, with the errors of BindLibrary().
  absl::StatusOr<Selector> For(const Device& device);

 private:
  Library library_;
  LibraryOptions options_;
  std::vector<Selector> bound_;
};

}  // namespace gemmlogic::analysis
