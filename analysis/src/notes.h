// Adds to the notes that a caller of the library gets back.
#pragma once

#include <algorithm>

#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"

namespace gemmlogic::analysis {

// Appends `text`, unless `notes` is null or already has it.
inline void AddNote(Notes* notes, absl::string_view text) {
  if (notes != nullptr && std::ranges::find(*notes, text) == notes->end())
    notes->emplace_back(text);
}

}  // namespace gemmlogic::analysis
