// Keeps a command from writing over a file of another kind. This header is not installed.
#pragma once

#include <sys/stat.h>

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// Returns whether writing to `path` would destroy anything. It would not if there is no such file,
// or if that is empty, a pipe or a device.
inline bool HoldsData(const std::string& path) {
  struct stat facts = {};
  return ::stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size != 0;
}

// Returns OK if an output of some `kind`, such as "a baseline", may be written to `path`: that
// holds no data, or `is_of_kind` says that it is such a file already. Every option that names an
// output asks here first, so that a forgotten name or a shell's pattern cannot cost the user a
// file.
inline absl::Status CheckReplaceable(const std::string& path, absl::string_view kind,
                                     absl::FunctionRef<bool()> is_of_kind) {
  if (!HoldsData(path) || is_of_kind()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      path, " is not ", kind, ", so it is not replaced; name another file, or delete it first"));
}

}  // namespace gemmlogic
