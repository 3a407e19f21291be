// The words of a report, as plain strings that text, Markdown and HTML lay out. They hold names
// from files, so each format has to keep them text.
#pragma once

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "diff/outline.h"
#include "gemmlogic/analysis/diff.h"
#include "text_table.h"

namespace gemmlogic::tools {

// Returns "No selection changed (120 problems compared).", or says how many did and how many are
// slower or cannot launch, or says that the sameness is unproved.
std::string Headline(const analysis::DiffReport& report);
// Gives the verdict, how the comparison was made, and what it leaves out. The sentences of
// DiffReport::unproved are not among these.
std::vector<std::string> Remarks(const analysis::DiffReport& report);

// Returns a row of headings, and then rows of four figures and the devices that have them.
TextRows DeviceTable(const analysis::DiffReport& report);

// Returns a row of headings, and then a row of six figures and a path for each summary shown.
TextRows FileTable(const Outline& outline);

struct SectionText {
  std::string title;  // "Lost: 2 sizes, 12 problems, Equality -> none".
  // A file is empty where that side has no solution.
  std::string old_file;
  std::string new_file;
};
// Returns the heading of a section.
SectionText Describe(const analysis::Section& section, const analysis::DiffReport& report);

// Counts the changed solutions, as "1 removed, 2 edited, 3 added".
std::string CountSolutions(absl::Span<const SolutionFile> files);

// Says what the outline leaves out. The text is empty if it shows everything.
std::string LeftOut(const Outline& outline);

}  // namespace gemmlogic::tools
