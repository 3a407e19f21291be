// Finds for each new file the file of the base that it goes into, or else its place in the tree.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/editor/editor.h"
#include "source.h"

namespace gemmlogic::editor {

// One file of the merged tree, and the new files that go into it.
struct Pairing {
  std::string tree_path;
  // If the base has no such file, this is the first of the new ones, and `created` is set.
  SourcePtr base;
  bool created = false;
  std::vector<SourcePtr> additions;
};

// Reads the new files and their partners in `base`, which is a folder or one file. The result is in
// the order of the new files. It is an error if one of them has no partner and cannot be added.
absl::StatusOr<std::vector<Pairing>> PairFiles(const SourceTree& base, bool is_folder,
                                               const MergeOptions& options);

// Returns the name of the folder for a header's hardware, such as "gfx942_228cu".
std::string HardwareFolder(const LogicHeader& header);

}  // namespace gemmlogic::editor
