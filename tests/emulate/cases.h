// Draws solutions of a library at random, each with a small problem that it accepts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::emulate {

struct Case {
  Solution solution;
  // The problem and its solution, as a line of a shape file.
  std::string line;
  // What the case exercises, such as "batch" or "gelu".
  std::set<std::string> traits;
};

struct Draw {
  // They are sorted by file, so that few processes have to load each code object.
  std::vector<Case> cases;
  // How many solutions were drawn and passed over for each reason. No problem was found that is
  // small, that they accept, and that can be verified.
  std::map<std::string, int> passed_over;
};

// Draws `count` different solutions, or as many as there are. Problem types take turns, so that a
// type with few solutions is not missed.
absl::StatusOr<Draw> DrawCases(const Selector& selector, size_t count, uint64_t seed);

}  // namespace gemmlogic::emulate
