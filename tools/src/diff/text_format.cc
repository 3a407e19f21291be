#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "diff/formats.h"
#include "diff/wording.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

constexpr size_t kListItems = 4;

template <typename... Parts>
void AddLine(std::string& out, const Parts&... parts) {
  absl::StrAppend(&out, Printable(absl::StrCat(parts...)), "\n");
}

void AddEntry(const EntryText& entry, std::string& out) {
  AddLine(out, "  * ", entry.before, " -> ", entry.after);
  AddLine(out, "    ", entry.count, ": ", entry.sizes);
  AddLine(out, "    ", entry.kinds, " on ", entry.devices);
  if (!entry.differences.empty()) AddLine(out, "    ", entry.differences);
  if (!entry.speed.empty()) AddLine(out, "    recorded speed ", entry.speed);
  for (const std::string& warning : entry.warnings) AddLine(out, "    ! ", warning);
}

void AddSection(const Section& section, size_t entries, const Report& report, std::string& out) {
  const SectionText text = Describe(section, report);
  absl::StrAppend(&out, "\n", text.title, "\n");
  if (text.old_file == text.new_file) {
    AddLine(out, "  in ", text.new_file);
  } else {
    if (!text.old_file.empty()) AddLine(out, "  old ", text.old_file);
    if (!text.new_file.empty()) AddLine(out, "  new ", text.new_file);
  }
  for (size_t i = 0; i < entries; ++i)
    AddEntry(Describe(section.entries[i], report, kListItems), out);
}

void AddSolutions(const Report& report, size_t count, std::string& out) {
  absl::StrAppend(&out, "\nSolutions: ", CountSolutionChanges(report), "\n");
  std::string file;
  for (size_t i = 0; i < count; ++i) {
    const SolutionText text = Describe(report.solutions[i], kListItems);
    if (text.file != file) AddLine(out, "  in ", file = text.file);
    AddLine(out, "    ", text.verb, " ", text.solution, text.differences.empty() ? "" : ": ",
            text.differences);
  }
}

}  // namespace

std::string FormatText(const Report& report, size_t limit) {
  std::string out;
  AddLine(out, Headline(report));
  for (const std::string& remark : Remarks(report)) AddLine(out, remark);
  if (report.problems.differing() > 0) {
    absl::StrAppend(&out, "\n", TextTable(DeviceTable(report), "rrrrl", "  "));
  }

  const std::vector<Section> sections = SectionsOf(report);
  const std::vector<size_t> shares = ShareOut(sections, limit);
  for (size_t i = 0; i < sections.size(); ++i) {
    if (shares[i] > 0) AddSection(sections[i], shares[i], report, out);
  }
  const size_t solutions = std::min(report.solutions.size(), limit);
  if (solutions > 0) AddSolutions(report, solutions, out);
  const std::string left_out = LeftOut(report, sections, shares, solutions);
  if (!left_out.empty()) absl::StrAppend(&out, "\n", left_out, "\n");
  return out;
}

}  // namespace gemmlogic::tools
