// The words for one group of changes, and for one solution. See wording.h.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "diff/outline.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::tools {

// Returns the name of a compared device, or "mi300x -> mi350x" if the sides have different ones.
std::string NameOfDevices(const analysis::ComparedDevice& on);

// Describes a solution and where it stands, as "256x128x64 (#3, line 200)".
std::string DescribePlace(const Solution& solution);

// Describes a weight as "2 sizes, 12 problems", or that of a workload as "4,000 calls in 12
// problems".
std::string Describe(const analysis::Weight& weight, const analysis::DiffReport& report);

// The words for one transition. Members are empty where they do not apply.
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
// Describes a transition. Lists are cut after `items`, saying how many more there are.
EntryText Describe(const analysis::Section::Entry& entry, const analysis::DiffReport& report,
                   size_t items);

// Describes a solution's change, as "edited 256x128x64 (#3, line 200): DepthU 32 -> 64".
std::string Describe(const analysis::SolutionChange& change, size_t items);

}  // namespace gemmlogic::tools
