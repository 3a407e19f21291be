// How a host kernel's name stands in a logic file. This header is not installed.
#pragma once

#include "absl/strings/string_view.h"

namespace gemmlogic {

// Logic takes "007" and "no" for numbers, even in quotes. Such a name is written behind this mark,
// as is one that starts with the mark, and the reader takes one mark off.
inline constexpr absl::string_view kHostNameMark = "=";

}  // namespace gemmlogic
