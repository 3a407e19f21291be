// What the folders of <family>/[<variant>/]<type>/[<sub>/]<file> claim about a logic file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/library_type.h"

namespace gemmlogic::lint {

// These are the claims that the folders above a file make. A claim is empty or zero where no folder
// makes it.
struct Folders {
  std::optional<LibraryType> library_type;
  std::string type_folder;
  std::string family;        // "aquavanjaram"
  std::string architecture;  // "gfx942"
  std::string variant;       // The folder that adds to it: "gfx942_80cu", "gfx950_id75a3".
  int cu_count = 0;
  std::string cu_folder;

  // Returns whether the file lies in a logic tree at all.
  bool any() const { return library_type || !family.empty() || !architecture.empty(); }
  // Returns whether both are folders for the same devices, whatever their library types.
  bool SameHardware(const Folders& other) const {
    return family == other.family && architecture == other.architecture &&
           variant == other.variant && cu_count == other.cu_count;
  }
};

// Returns the claims of the folders in the path of a file. Only the nearest folders count, up to
// the first that is no part of a logic tree, so that a checkout in ~/gfx950/ claims nothing.
Folders ReadFolders(absl::string_view absolute_path);

// Returns the library type that belongs in a folder of this name, or nothing if the name stands for
// none.
std::optional<LibraryType> TypeOfFolder(absl::string_view name);

}  // namespace gemmlogic::lint
