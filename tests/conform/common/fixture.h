// A small installed library of our own, which both a real hipBLASLt and gemmlogic load. Its kernels
// do not exist. Between them they take the paths of the host code that a distribution's files may
// not reach: Stream-K, every kind of split, XCC mappings, each version of the arguments, rows of
// equal size, xf32, and gfx12's grid.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace gemmlogic::conform {

// Writes the library into `folder`, which is made if need be, in the format of the release that has
// this profile. The golden answers have to be recorded again whenever it changes.
absl::Status WriteFixture(const std::string& folder, const std::string& profile);

}  // namespace gemmlogic::conform
