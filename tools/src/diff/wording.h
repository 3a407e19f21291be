// The words of a report, as plain strings that text, Markdown and HTML lay out. They hold names
// from files, so each format has to keep them text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "diff/report.h"
#include "diff/sections.h"
#include "text_table.h"

namespace gemmlogic::tools {

// "1 problem", "12,345 problems".
std::string Counted(uint64_t count, absl::string_view noun);
// "12,345".
std::string Grouped(uint64_t count);

// "No selection changed in 120 problems." or "12 of 120 problems differ: 2 lost, 10 changed."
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

// Members are empty where they do not apply.
struct EntryText {
  std::string count;  // "2 sizes, 12 problems".
  std::string sizes;
  std::string kinds;
  std::string devices;
  std::string before;  // "256x128x64 (#3, line 200)", or "none".
  std::string after;
  std::string differences;
  std::string speed;
  std::vector<std::string> warnings;
};
// Lists are cut after `items`, saying how many more there are.
EntryText Describe(const Section::Entry& entry, const Report& report, size_t items);

// "edited 256x128x64 (#3, line 200): DepthU 32 -> 64".
std::string Describe(const SolutionChange& change, size_t items);
// "3 added, 1 removed, 2 edited".
std::string CountSolutions(absl::Span<const SolutionFile> files);

// What the outline leaves out, or nothing.
std::string LeftOut(const Outline& outline);

// With control characters, and any of `also`, written as \xNN.
std::string Printable(absl::string_view text, absl::string_view also = "");

}  // namespace gemmlogic::tools
