#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "diff/entry_wording.h"
#include "diff/formats.h"
#include "diff/wording.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::tools {
namespace {

using analysis::DiffReport;

constexpr size_t kMarkdownListItems = 4;
// So that the parts of a comment that are never left out always fit.
constexpr size_t kLongestSpan = 600;
constexpr size_t kMostDeviceLines = 40;

// A code span holds no markup, link or mention. Only a backtick or a table's bar could end it.
std::string Code(absl::string_view text) {
  if (text.empty()) return "";
  size_t end = std::min(text.size(), kLongestSpan);
  while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;  // Inside a character.
  return absl::StrCat("`", Printable(text.substr(0, end), "`|"), end < text.size() ? "...`" : "`");
}

// The program's own words, but for names that it quotes.
std::string Prose(absl::string_view text) {
  return text.find_first_of("`|<>[]*_&@#\\\n\r~$") == absl::string_view::npos ? std::string(text)
                                                                              : Code(text);
}

void AddRow(const std::vector<std::string>& cells, std::string& out) {
  absl::StrAppend(&out, "| ", absl::StrJoin(cells, " | "), " |\n");
}

void AddDevices(const DiffReport& report, std::string& out) {
  const TextRows rows = DeviceTable(report);
  absl::StrAppend(&out, "\n");
  AddRow(rows.front(), out);
  absl::StrAppend(&out, "|--:|--:|--:|--:|---|\n");
  for (const auto& row : absl::MakeSpan(rows).subspan(1, kMostDeviceLines)) AddRow(row, out);
  if (rows.size() - 1 > kMostDeviceLines) {
    absl::StrAppend(&out, "\nand ", Counted(rows.size() - 1 - kMostDeviceLines, "more line"),
                    ".\n");
  }
}

void AddFiles(const Outline& outline, std::string& out) {
  TextRows rows = FileTable(outline);
  absl::StrAppend(&out, "\n");
  AddRow(rows.front(), out);
  absl::StrAppend(&out, "|--:|--:|--:|--:|--:|--:|---|\n");
  for (auto& row : absl::MakeSpan(rows).subspan(1)) {
    row.back() = Code(row.back());
    AddRow(row, out);
  }
}

void AddMarkdownEntry(const EntryText& entry, std::string& out) {
  std::vector<std::string> details;
  if (!entry.reason.empty()) details.push_back(Code(entry.reason));
  if (!entry.differences.empty()) details.push_back(Code(entry.differences));
  if (!entry.speed.empty()) details.push_back(absl::StrCat("recorded speed ", Code(entry.speed)));
  for (const std::string& warning : entry.warnings) details.push_back("**!** " + Code(warning));
  AddRow({absl::StrCat("**", entry.count, "**: ", entry.sizes, "<br>", Code(entry.kinds), " on ",
                       entry.devices),
          Code(entry.before), Code(entry.after), absl::StrJoin(details, "<br>")},
         out);
}

void AddMarkdownSection(const analysis::Section& section, size_t entries, const DiffReport& report,
                        std::string& out) {
  const SectionText text = Describe(section, report);
  absl::StrAppend(&out, "\n#### ", text.title, "\n\n");
  if (text.old_file == text.new_file) {
    absl::StrAppend(&out, "- In ", Code(text.new_file), "\n");
  } else {
    if (!text.old_file.empty()) absl::StrAppend(&out, "- Old: ", Code(text.old_file), "\n");
    if (!text.new_file.empty()) absl::StrAppend(&out, "- New: ", Code(text.new_file), "\n");
  }
  absl::StrAppend(&out, "\n| Problems | Old | New | Details |\n|---|---|---|---|\n");
  for (size_t i = 0; i < entries; ++i)
    AddMarkdownEntry(Describe(section.entries[i], report, kMarkdownListItems), out);
}

void AddMarkdownSolutions(const Outline& outline, std::string& out) {
  absl::StrAppend(&out, "\n<details><summary>Solutions: ", CountSolutions(outline.files),
                  "</summary>\n\n");
  for (size_t i = 0; i < outline.files.size() && outline.shown_solutions[i] > 0; ++i) {
    const SolutionFile& file = outline.files[i];
    absl::StrAppend(&out, "- ", CountSolutions({&file, 1}), " in ", Code(file.file), "\n");
    for (size_t j = 0; j < outline.shown_solutions[i]; ++j) {
      absl::StrAppend(&out, "  - ", Code(Describe(*file.changes[j], kMarkdownListItems)), "\n");
    }
  }
  absl::StrAppend(&out, "\n</details>\n");
}

std::string Format(const DiffReport& report, const Outline& outline) {
  std::string out = absl::StrCat("### ", Headline(report), "\n\n", Code(report.before.name), " to ",
                                 Code(report.after.name), "\n");
  for (const std::string& doubt : report.unproved)
    absl::StrAppend(&out, "\n- ", Prose(doubt), "\n");
  for (const std::string& remark : Remarks(report))
    absl::StrAppend(&out, "\n", Prose(remark), "\n");
  if (report.problems.differing() > 0) AddDevices(report, out);
  if (!outline.summaries.empty()) AddFiles(outline, out);
  for (size_t i = 0; i < outline.sections.size(); ++i) {
    const size_t shown = outline.shown_entries[i];
    if (shown > 0) AddMarkdownSection(outline.sections[i], shown, report, out);
  }
  if (!outline.files.empty()) AddMarkdownSolutions(outline, out);
  const std::string left_out = LeftOut(outline);
  if (!left_out.empty()) absl::StrAppend(&out, "\n**", left_out, "**\n");
  return out;
}

}  // namespace

std::string FormatMarkdown(const DiffReport& report, size_t limit) {
  constexpr size_t kShortestItem = 32;
  const size_t items =
      std::max({report.transitions.size(), report.solutions.size(), report.file_summaries.size()});
  limit = std::min({limit, items, kCommentBytes / kShortestItem});
  while (true) {
    std::string comment = Format(report, OutlineOf(report, limit));
    if (comment.size() < kCommentBytes || limit == 0) return comment;
    // A little under the proportion, so that the next try is likely to be the last.
    limit = limit * kCommentBytes / comment.size() * 9 / 10;
  }
}

}  // namespace gemmlogic::tools
