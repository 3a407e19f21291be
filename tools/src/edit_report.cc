#include "edit_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {
namespace {

std::string CountsText(const editor::Counts& counts, absl::string_view replaced,
                       absl::string_view kept) {
  std::vector<std::string> parts;
  const auto add = [&](uint64_t count, absl::string_view verb) {
    if (count != 0) parts.push_back(absl::StrCat(count, " ", verb));
  };
  add(counts.added, "added");
  add(counts.replaced, replaced);
  add(counts.kept, kept);
  add(counts.removed, "removed");
  return absl::StrJoin(parts, ", ");
}

// Returns an empty string for a file of which there is nothing to say.
std::string EditedFileText(const editor::FileReport& file) {
  std::string lines;
  const auto add = [&](absl::string_view label, absl::string_view text) {
    if (!text.empty()) absl::StrAppend(&lines, "  ", label, ": ", Printable(text), "\n");
  };
  for (const std::string& source : file.sources) add("from", source);
  add("header", absl::StrJoin(file.header, ", "));
  add("rows", CountsText(file.rows, "replaced", "kept"));
  add("solutions", CountsText(file.solutions, "edited", "reused"));
  for (const editor::NewRow& row : file.new_rows) {
    if (row.not_picked.empty()) continue;
    add("not picked", absl::StrCat(row.size, " at line ", row.line, ": ", row.not_picked));
  }
  for (const editor::Conflict& conflict : file.conflicts) add("conflict", conflict.message);
  for (const std::string& note : file.notes) add("note", note);
  if (lines.empty() && !file.changed) return "";
  return absl::StrCat(Printable(file.path), file.created ? " (new)\n" : "\n", lines);
}

}  // namespace

void EditArguments::AddTo(Command& command, bool selects) {
  command.AddFlag("--dry-run", dry_run, "Report what would be done, and write nothing");
  command.AddFormat(format, {"text", "json"});
  if (selects) return library.AddTo(command);
  AddProfileOption(command, "--profile", library.profile,
                   "The hipBLASLt whose built-in values solutions inherit");
  command.AddJobs(library.jobs);
}

absl::StatusOr<editor::CommonOptions> EditArguments::ParseFor(const std::string& path) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions options, library.ParseFor(path));
  return editor::CommonOptions{
      .behavior = options.profile.value_or(Behavior()), .dry_run = dry_run, .jobs = options.jobs};
}

void EditArguments::PrintReport(const editor::Report& report) const {
  if (format == "json") return Print(editor::ReportJson(report));
  size_t changed = 0;
  for (const editor::FileReport& file : report.files) {
    Print(EditedFileText(file));
    changed += file.changed ? 1 : 0;
  }
  Print(absl::StrCat(report.dry_run ? "Would change " : "Changed ", changed, " of ",
                     report.files.size(), report.files.size() == 1 ? " file.\n" : " files.\n"));
}

}  // namespace gemmlogic::tools
