// A report in each output format.
#pragma once

#include <cstddef>
#include <string>

#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::tools {

// How many groups of changes are listed unless --limit says otherwise.
inline constexpr int kDefaultLimit = 50;

// Returns the report for a terminal, with at most `limit` groups of changes, and as many files and
// solutions.
std::string FormatText(const analysis::DiffReport& report, size_t limit);

// Returns the lines that open that report, each after `prefix`.
std::string FormatOpening(const analysis::DiffReport& report, absl::string_view prefix);

// GitHub's limit on a comment is 65,536 characters.
inline constexpr size_t kCommentBytes = 65'000;
// Returns the same as Markdown, with fewer groups if that is needed to stay under kCommentBytes.
std::string FormatMarkdown(const analysis::DiffReport& report, size_t limit);

// Prints a row for each row of `list` on each of its devices, changed or not. If the problems were
// derived, it prints a row for each change.
absl::Status PrintDiffCsv(const analysis::DiffReport& report, const analysis::PackedShapeList& list,
                          int jobs);

// Returns one page that loads nothing else.
std::string FormatHtml(const analysis::DiffReport& report);

}  // namespace gemmlogic::tools
