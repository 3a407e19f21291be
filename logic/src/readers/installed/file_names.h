#pragma once

#include "absl/strings/string_view.h"

namespace gemmlogic::installed {

inline constexpr absl::string_view kFilePrefix = "TensileLibrary";
inline constexpr absl::string_view kIndexPrefix = "TensileLibrary_lazy_";
inline constexpr absl::string_view kCompressedExtension = ".dat.zlib";
// In upstream's order of preference.
inline constexpr absl::string_view kExtensions[] = {kCompressedExtension, ".dat"};

}  // namespace gemmlogic::installed
