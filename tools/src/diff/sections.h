// A report in the order in which a reviewer should read it.
#pragma once

#include <cstdint>
#include <vector>

#include "diff/report.h"

namespace gemmlogic::tools {

// Most pressing first.
enum class Concern : uint8_t {
  kLost,
  kCannotLaunch,  // The new solution.
  kFall,          // To a library type that is asked later, as from Equality to GridBased.
  kChanged,
  kGained,
};

struct Weight {
  uint64_t problems = 0;
  uint64_t calls = 0;
};

// The transitions of one concern from one file to another, heaviest first.
struct Section {
  struct Entry {
    const Transition* transition;
    Weight weight;
  };

  Concern concern;
  Weight weight;
  std::vector<Entry> entries;

  const Transition& first() const { return *entries.front().transition; }
};

// By concern, then heaviest first.
std::vector<Section> SectionsOf(const Report& report);

// How many entries of each section to show if there is room for `limit` in all. Losses come first,
// and within a concern the sections take turns, so that one large file does not hide the others.
std::vector<size_t> ShareOut(const std::vector<Section>& sections, size_t limit);

}  // namespace gemmlogic::tools
