// The parts of which DescribeKind() is made.
#pragma once

#include <string>

#include "gemmlogic/selector/problem.h"

namespace gemmlogic::analysis {

// Describes the types as "bf16_r", or with more where they differ: "f8_r*bf8_r>f16_r".
std::string DescribeTypes(const Problem& problem);
// Describes the epilogue and other features as " +bias +gelu". It is empty if there are none.
std::string DescribeFeatures(const Problem& problem);

}  // namespace gemmlogic::analysis
