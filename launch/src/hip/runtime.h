// Finds and opens the HIP runtime.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/launch/hip.h"
#include "hip/abi.h"

namespace gemmlogic {

// Returns the lib folder of each installation that a folder of code objects belongs to:
// /opt/rocm/lib for /opt/rocm/lib/hipblaslt/library. A folder that is not below a "hipblaslt" has
// none.
std::vector<std::string> LibFoldersOf(const std::vector<std::string>& code_objects);

struct HipRuntime : hip::Calls {
  // Opens the runtime as HipOptions::runtime describes. The error is Unavailable if none loads, or
  // if a function is missing.
  static absl::StatusOr<HipRuntime> Open(const HipOptions& options);

  // Returns OK for success, and else an error such as "hipMalloc failed: hipErrorOutOfMemory". If
  // there is a subject, " for SUBJECT" follows the name of the call.
  absl::Status Check(hip::Error error, absl::string_view call,
                     absl::string_view subject = {}) const {
    return error == hip::kSuccess ? absl::OkStatus() : Failure(error, call, subject);
  }
  absl::Status Failure(hip::Error error, absl::string_view call, absl::string_view subject) const;

  // The name under which it was opened.
  std::string path;
  // What GetDeviceProperties fills.
  hip::PropertiesLayout properties;
};

}  // namespace gemmlogic
