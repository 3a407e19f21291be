// The two libraries of a diff, with no more of them read than the comparison needs.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/library.h"
#include "library_options.h"

namespace gemmlogic::tools {

// What the command line says of one side alone.
struct SideOptions {
  std::string name;
  std::string kernels;  // In place of the shared --kernels.
  std::vector<std::string> switches;
};

struct Side {
  std::string name;
  LibraryOptions options;
  Behavior behavior;
  Library library;

  absl::StatusOr<Selector> Bind(const Device& device) const {
    return options.Bind(library, device);
  }
};

struct FileCounts {
  size_t changed = 0;
  size_t parsed = 0;
};

struct Sides {
  Side before;
  Side after;
  // The logic that may answer differently. The libraries are complete for every problem that it
  // accepts, and for the problems of the scope.
  std::vector<LogicHeader> affected;
  // The logic that the sides have, read or not. It tells which devices there are.
  std::vector<LogicHeader> all;
  // Empty unless the sides were compared file by file.
  std::optional<FileCounts> files;
  std::vector<std::string> notes;
};

// An error says which side it concerns.
absl::StatusOr<Sides> LoadSides(const SideOptions& before, const SideOptions& after,
                                const LibraryOptions& shared, Scope scope);

}  // namespace gemmlogic::tools
