// Applies LibraryOptions to behaviours and to selectors.
#pragma once

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/shapes.h"

namespace gemmlogic::analysis {

// Returns the options' profile, or else `base`, with the options' switches set.
Behavior BehaviorOf(const LibraryOptions& options, Behavior base = {});

// Does what the public OpenLibrary() does, and appends the notes on files that were left out to
// `left_out` as well.
absl::StatusOr<Library> OpenLibrary(const std::string& name, const LibraryOptions& options,
                                    const LibraryPart& part, Notes* notes, Notes& left_out);

// Does what BindLibrary() does, with the variables of `shape` over those of the options. An error
// names the shape's line if it has variables.
absl::StatusOr<Selector> BindForShape(const Library& library, const Device& device,
                                      LibraryOptions options, const Shape& shape);

// Binds a library once to each device and set of variables that is asked for.
class Selectors {
 public:
  Selectors(Library library, LibraryOptions options)
      : library_(std::move(library)), options_(std::move(options)) {}

  const Library& library() const { return library_; }
  // Returns the selectors that have been asked for, in that order.
  const std::vector<Selector>& bound() const { return bound_; }
  // Returns the selector for `shape` on `device`, with the errors of BindForShape().
  absl::StatusOr<Selector> For(const Device& device, const Shape& shape);

 private:
  Library library_;
  LibraryOptions options_;
  std::vector<Selector> bound_;
};

}  // namespace gemmlogic::analysis
