// Which files may hold a kernel, and whether one suits a GPU. None of this needs the runtime.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// `target_id` is a GPU's target with its features: "gfx942:sramecc+:xnack-".

// Returns the code objects of these folders whose names do not rule the GPU out. Those whose names
// begin with `likely_stem` come first, and of those the one without an xnack suffix.
absl::StatusOr<std::vector<std::string>> ListCodeObjects(const std::vector<std::string>& folders,
                                                         absl::string_view target_id,
                                                         absl::string_view likely_stem);

// Returns whether the code may define the kernel. A compressed bundle shows nothing, so it always
// may.
bool MayDefine(absl::string_view code, absl::string_view kernel);

// Returns a FailedPrecondition error if the code names its targets and none runs on the GPU, else
// OK.
absl::Status CheckTarget(absl::string_view code, absl::string_view target_id);

// Returns the code object of `kernel`.s, wherever that lies below `folder`. The error is NotFound
// without such a file.
absl::StatusOr<std::string> Assemble(const std::string& assembler, const std::string& folder,
                                     absl::string_view kernel, absl::string_view target_id);

}  // namespace gemmlogic
