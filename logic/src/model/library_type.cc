#include "gemmlogic/logic/library_type.h"

namespace gemmlogic {
namespace {

constexpr absl::string_view kNames[] = {"Equality",  "Range",    "Prediction",
                                        "GridBased", "FreeSize", "Other"};

}  // namespace

absl::string_view Name(LibraryType type) { return kNames[static_cast<int>(type)]; }

LibraryType ParseLibraryType(absl::string_view name) {
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if (kNames[i] == name) return static_cast<LibraryType>(i);
  }
  return LibraryType::kOther;
}

}  // namespace gemmlogic
