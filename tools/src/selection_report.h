// The output of `select`, and the words for a choice that other reports share.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/selection.h"
#include "shape_csv.h"

namespace gemmlogic::tools {

// Every report that shows the counts of a launch says this.
inline constexpr absl::string_view kCountsCaveat =
    "Workgroups, waves and padding are counts, not predictions of time.";

// Returns the kind of table that a choice is from, with its row if it has one.
std::string DescribeSource(const Choice& choice);

// Appends an answer as text for a terminal.
void AppendSelectionText(const analysis::Selection& selection, std::string& text);

// Returns the writer of `select`'s CSV for the shapes of `list`.
ShapeCsv SelectionCsv(const analysis::PackedShapeList& list);

// Appends a row for each choice, or one without a rank for the fallback, or one with empty cells.
void AppendSelectionRows(const analysis::Selection& selection, const ShapeCsv& csv,
                         std::string& text);

}  // namespace gemmlogic::tools
