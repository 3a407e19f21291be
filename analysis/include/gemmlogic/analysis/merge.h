// Merges logic, and asks the selector about the new rows. Part of gemmlogic::analysis.
#pragma once

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/editor/editor.h"

namespace gemmlogic::analysis {

// Does editor::Merge() under the profile of `library`, and puts each new row to the selector before
// anything is written. A row counts as picked if its size, with any epilogue that its file offers,
// gets its solution on the device that the file is made for. A range is asked at its lower bounds.
// A file whose library cannot be built is merged all the same, with a note that it was not checked.
absl::StatusOr<editor::Report> MergeAndCheck(editor::MergeOptions options,
                                             const LibraryOptions& library = {});

}  // namespace gemmlogic::analysis
