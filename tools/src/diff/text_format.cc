#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "diff/entry_wording.h"
#include "diff/formats.h"
#include "diff/phrases.h"
#include "diff/wording.h"
#include "gemmlogic/internal/text.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

constexpr size_t kTextListItems = 4;

template <typename... Parts>
void AddLine(std::string& out, const Parts&... parts) {
  absl::StrAppend(&out, Printable(absl::StrCat(parts...)), "\n");
}

void AddTextEntry(const EntryText& entry, std::string& out) {
  AddLine(out, "  * ", entry.before, " -> ", entry.after);
  AddLine(out, "    ", entry.count, ": ", entry.sizes);
  AddLine(out, "    ", entry.kinds, " on ", entry.devices);
  if (!entry.reason.empty()) AddLine(out, "    ", entry.reason);
  if (!entry.differences.empty()) AddLine(out, "    ", entry.differences);
  if (!entry.speed.empty()) AddLine(out, "    recorded speed ", entry.speed);
  for (const std::string& warning : entry.warnings) AddLine(out, "    ! ", warning);
}

void AddTextSection(const analysis::Section& section, size_t entries,
                    const analysis::DiffReport& report, std::string& out) {
  const SectionText text = Describe(section, report);
  absl::StrAppend(&out, "\n", text.title, "\n");
  if (text.old_file == text.new_file) {
    AddLine(out, "  in ", text.new_file);
  } else {
    if (!text.old_file.empty()) AddLine(out, "  old ", text.old_file);
    if (!text.new_file.empty()) AddLine(out, "  new ", text.new_file);
  }
  for (size_t i = 0; i < entries; ++i)
    AddTextEntry(Describe(section.entries[i], report, kTextListItems), out);
}

void AddTextSolutions(const Outline& outline, std::string& out) {
  absl::StrAppend(&out, "\nSolutions: ", CountSolutions(outline.files), "\n");
  for (size_t i = 0; i < outline.files.size() && outline.shown_solutions[i] > 0; ++i) {
    const SolutionFile& file = outline.files[i];
    AddLine(out, "  ", CountSolutions({&file, 1}), " in ", file.file);
    for (size_t j = 0; j < outline.shown_solutions[i]; ++j) {
      AddLine(out, "    ", Describe(*file.changes[j], kTextListItems));
    }
  }
}

}  // namespace

std::string FormatOpening(const analysis::DiffReport& report, absl::string_view prefix) {
  std::string out;
  AddLine(out, prefix, Headline(report));
  for (const std::string& doubt : report.unproved) AddLine(out, prefix, "  * ", doubt);
  for (const std::string& remark : Remarks(report)) AddLine(out, prefix, remark);
  return out;
}

std::string FormatText(const analysis::DiffReport& report, size_t limit) {
  std::string out = FormatOpening(report, "");
  if (report.problems.differing() > 0) {
    absl::StrAppend(&out, "\n", TextTable(DeviceTable(report), "rrrrl", "  "));
  }

  const Outline outline = OutlineOf(report, limit);
  if (!outline.summaries.empty()) {
    absl::StrAppend(&out, "\n", TextTable(FileTable(outline), "rrrrrrl", "  "));
  }
  for (size_t i = 0; i < outline.sections.size(); ++i) {
    const size_t shown = outline.shown_entries[i];
    if (shown > 0) AddTextSection(outline.sections[i], shown, report, out);
  }
  if (!outline.files.empty()) AddTextSolutions(outline, out);
  const std::string left_out = LeftOut(outline);
  if (!left_out.empty()) absl::StrAppend(&out, "\n", left_out, "\n");
  return out;
}

}  // namespace gemmlogic::tools
