// The GEMMs of a language model, from its Hugging Face config.json.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/shapes.h"

namespace gemmlogic::analysis {

// Returns whether `text` is meant to be a model's configuration, of whatever architecture.
bool IsModelConfig(absl::string_view text);

// Returns the GEMMs that one GPU issues for a step of each of ShapeOptions::tokens. An architecture
// that is not known to be a dense decoder is an error that names it.
absl::StatusOr<ShapeList> ReadModelConfig(absl::string_view text, const ShapeOptions& options);

}  // namespace gemmlogic::analysis
