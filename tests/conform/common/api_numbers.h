// The numbers by which hipBLASLt's interface names types and epilogues. Each function returns
// nothing for a value that the interface cannot state.
#pragma once

#include <optional>

#include "gemmlogic/selector/problem.h"

namespace gemmlogic::conform {

// Returns the hipDataType of `type`.
std::optional<int> ApiType(DataType type);

// Returns the hipblasComputeType_t of `type`.
std::optional<int> ApiComputeType(ComputeType type);

// Returns the hipblasLtEpilogue_t of the problem's activation, bias, E and gradient.
std::optional<int> ApiEpilogue(const Problem& problem);

// Returns whether upstream can say if a solution takes the problem's splitk and wgm. It cannot for
// the compute types f64 and i32.
bool CanCheckTuning(const Problem& problem);

// Returns whether the conformance run can put the problem to a real library. It cannot ask for
// grouped, swizzled, block-scaled or pointer-array problems, nor for a splitk that cannot be
// checked.
bool CanAsk(const Problem& problem);

}  // namespace gemmlogic::conform
