// Draws solutions of a library at random, each with a small problem that it accepts.
#pragma once

#include <cstddef>
#include <cstdint>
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
  // The solutions that were drawn and passed over, because no problem was found that is small, that
  // they accept, and that can be verified.
  size_t passed_over = 0;
};

// Draws `count` different solutions, or as many as there are. Problem types take turns, so that a
// type with few solutions is not missed.
absl::StatusOr<Draw> DrawCases(const Selector& selector, size_t count, uint64_t seed);

}  // namespace gemmlogic::emulate
