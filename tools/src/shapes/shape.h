#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "gemmlogic/logic/device.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic::tools {

// A problem as a user gave it, with what else its line said.
struct Shape {
  // A JSON Lines `solution`. `position` is the identity; without one, `index` is looked up.
  struct SolutionName {
    std::string file;
    std::optional<int64_t> index;
    std::optional<uint32_t> position;
  };

  Problem problem;
  std::optional<Device> device;
  uint64_t calls = 1;
  uint32_t line = 0;  // 0 for a problem given by options.
  double alpha = 1;
  double beta = 0;
  std::optional<SolutionName> solution;
  std::optional<std::map<std::string, uint64_t>> pointers;
  // The global index that a log or tuning file names.
  std::optional<int64_t> solution_index;
};

}  // namespace gemmlogic::tools
