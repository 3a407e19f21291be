// The mixes of data types that upstream has a GEMM for. This header is not installed.
#pragma once

#include "gemmlogic/logic/data_type.h"

namespace gemmlogic {

// Returns whether upstream's build accepts a GEMM that multiplies `a` by `b` in `compute` and
// stores the result as `d`. Neither input may be a pair type.
bool HasGemm(DataType a, DataType b, DataType d, DataType compute);

}  // namespace gemmlogic
