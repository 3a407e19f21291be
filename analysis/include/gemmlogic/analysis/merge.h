// Asks the selector about the rows that a merge brings in. Part of gemmlogic::analysis.
#pragma once

#include "absl/status/status.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/editor/editor.h"

namespace gemmlogic::analysis {

// Fills in editor::NewRow::not_picked, as an editor::MergeOptions::review. A row counts as picked
// if its size, with any epilogue that its file offers, gets its solution on the device that the
// file is made for. A range is asked at its lower bounds. A file whose library cannot be built gets
// a note and stays unchecked; only kernel sources that cannot be opened are an error.
absl::Status CheckNewRows(const SourceTree& merged, const LibraryOptions& options,
                          editor::Report& report);

}  // namespace gemmlogic::analysis
