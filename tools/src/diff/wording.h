// The words of a report, as plain strings that text, Markdown and HTML lay out. They hold names
// from files, so each format has to keep them text.
#pragma once

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "diff/report.h"
#include "diff/sections.h"
#include "text_table.h"

namespace gemmlogic::tools {

// "No selection changed (120 problems compared).", or how many did.
std::string Headline(const Report& report);
// How the comparison was made, and what it leaves out.
std::vector<std::string> Remarks(const Report& report);

// A heading, then four figures and the devices that have them.
TextRows DeviceTable(const Report& report);

struct SectionText {
  std::string title;  // "Lost: 2 sizes, 12 problems, Equality -> none".
  // Empty where that side has no solution.
  std::string old_file;
  std::string new_file;
};
SectionText Describe(const Section& section, const Report& report);

// "3 added, 1 removed, 2 edited".
std::string CountSolutions(absl::Span<const SolutionFile> files);

// What the outline leaves out, or nothing.
std::string LeftOut(const Outline& outline);

}  // namespace gemmlogic::tools
