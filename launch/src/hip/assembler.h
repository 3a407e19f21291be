// Makes the code object of a custom kernel from its source.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "code_object/code_object.h"
#include "gemmlogic/launch/hip.h"

namespace gemmlogic {

// Returns the program that HipOptions::assembler stands for, which has been seen to make code for
// `gpu_id`. If there is none, the error lists those that were tried.
absl::StatusOr<std::string> FindAssembler(const HipOptions& options, absl::string_view gpu_id);

// Returns the path of `kernel`.s, wherever that lies below `folder`, or a NotFound error.
absl::StatusOr<std::string> FindKernelSource(const std::string& folder, absl::string_view kernel);

// Assembles the file at `path`. It is an error unless the result defines `kernel` for `gpu_id`.
absl::StatusOr<CodeObject> Assemble(const std::string& assembler, const std::string& path,
                                    absl::string_view kernel, absl::string_view gpu_id);

}  // namespace gemmlogic
