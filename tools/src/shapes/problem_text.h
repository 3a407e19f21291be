// A problem in the program's output.
#pragma once

#include <string>

#include "gemmlogic/logic/device.h"
#include "gemmlogic/selector/problem.h"
#include "nlohmann/json_fwd.hpp"

namespace gemmlogic::tools {

// The `problem` and `device` objects of a JSON Lines shape file, which read back as they were.
nlohmann::ordered_json ToJson(const Problem& problem);
nlohmann::ordered_json ToJson(const Device& device);

// "TN".
std::string DescribeTransposes(const Problem& problem);
// "bf16_r", or with more where they differ: "f8_r*bf8_r>f16_r", "f32_r compute=xf32_r".
std::string DescribeTypes(const Problem& problem);
// " +bias +gelu", or empty.
std::string DescribeFeatures(const Problem& problem);
// "TN bf16_r +bias +gelu": everything that is not a size or stride.
std::string DescribeKind(const Problem& problem);
// "4096x128x1024", and " batch 8" where there are several.
std::string DescribeSize(const Problem& problem);
// Both, for one line of text.
std::string Describe(const Problem& problem);

}  // namespace gemmlogic::tools
