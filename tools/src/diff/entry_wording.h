// The words for one group of changes, and for one solution. See wording.h.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "diff/report.h"
#include "diff/sections.h"

namespace gemmlogic::tools {

// "2 sizes, 12 problems", or of a workload "4,000 calls in 12 problems".
std::string Describe(const Weight& weight, const Report& report);

// Members are empty where they do not apply.
struct EntryText {
  std::string count;  // "2 sizes, 12 problems".
  std::string sizes;
  std::string kinds;
  std::string devices;
  std::string before;  // "256x128x64 (#3, line 200)", or "none".
  std::string after;
  std::string speed;
  std::string differences;
  std::string reason;
  std::vector<std::string> warnings;
};
// Lists are cut after `items`, saying how many more there are.
EntryText Describe(const Section::Entry& entry, const Report& report, size_t items);

// "edited 256x128x64 (#3, line 200): DepthU 32 -> 64".
std::string Describe(const SolutionChange& change, size_t items);

}  // namespace gemmlogic::tools
