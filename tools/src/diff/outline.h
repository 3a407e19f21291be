// How much of a report is shown, where there is no room for all of it.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::tools {

// The changed solutions of one file: those removed, then edited, then added.
struct SolutionFile {
  absl::string_view file;
  std::vector<const analysis::SolutionChange*> changes;
};

// A report's parts, and how much of each is shown.
struct Outline {
  std::vector<analysis::Section> sections;
  std::vector<size_t> shown_entries;  // Of each section.
  std::vector<SolutionFile> files;
  std::vector<size_t> shown_solutions;  // Of each file.
  // The files whose rows are summed up, those with the most rows that are not picked first.
  std::vector<const analysis::FileSummary*> summaries;
  size_t hidden_summaries = 0;
};

// Shares out room for `limit` entries and as many solutions and summaries. Losses come first.
// Within a concern the sections take turns, as the files do, so that a large one does not hide the
// others.
Outline OutlineOf(const analysis::DiffReport& report, size_t limit);

}  // namespace gemmlogic::tools
