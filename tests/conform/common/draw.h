// Seeded problems for a library. They are drawn from its own types and rows, so that most have an
// answer, and are bent towards the edges at which two implementations part.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "conform/common/record.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::conform {

// Returns `count` shapes for the selector's device, no two of one size. There are none if the
// device has no table with a type that can be asked for.
absl::StatusOr<std::vector<Shape>> DrawShapes(const Selector& selector, size_t count,
                                              uint64_t seed);

}  // namespace gemmlogic::conform
