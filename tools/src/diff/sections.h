// A report in the order in which a reviewer should read it.
#pragma once

#include <cstdint>
#include <vector>

#include "diff/report.h"

namespace gemmlogic::tools {

// Most pressing first.
enum class Concern : uint8_t {
  kLost,
  kCannotLaunch,  // See Transition::breaks_launch().
  kFall,          // To a library type that is asked later, as from Equality to GridBased.
  kChanged,
  kGained,
};

struct Weight {
  uint64_t sizes = 0;  // Distinct ones.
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

// The changed solutions of one file: those removed, then edited, then added.
struct SolutionFile {
  absl::string_view file;
  std::vector<const SolutionChange*> changes;
};

// A report's parts, and how much of each is shown.
struct Outline {
  std::vector<Section> sections;
  std::vector<size_t> shown_entries;  // Of each section.
  std::vector<SolutionFile> files;
  std::vector<size_t> shown_solutions;  // Of each file.
};

// With room for `limit` entries and as many solutions. Losses come first. Within a concern the
// sections take turns, as the files do, so that a large one does not hide the others.
Outline OutlineOf(const Report& report, size_t limit);

}  // namespace gemmlogic::tools
