// How the files of an installed library are named.
#pragma once

#include "absl/strings/string_view.h"

namespace gemmlogic::installed {

inline constexpr absl::string_view kFilePrefix = "TensileLibrary";
inline constexpr absl::string_view kIndexPrefix = "TensileLibrary_lazy_";
inline constexpr absl::string_view kMappingPrefix = "TensileLiteLibrary_lazy_";
inline constexpr absl::string_view kCompressedExtension = ".dat.zlib";

// The extensions that an index or shard can have, in upstream's order of preference.
inline constexpr absl::string_view kExtensions[] = {kCompressedExtension, ".dat"};

}  // namespace gemmlogic::installed
