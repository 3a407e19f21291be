// A real hipBLASLt, asked through conform_probe. Each question gets new processes, since the
// library learns its device and reads its variables once.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "conform/common/record.h"

namespace gemmlogic::conform {

// Where a real hipBLASLt is, and how it is started.
struct Upstream {
  std::string prefix;   // A folder such as /opt/rocm, below which libhipblaslt.so is.
  std::string runtime;  // If this is set, a folder with the C library and the loader to use.
  std::vector<std::string> variables;  // Settings of the form NAME=VALUE.
};

// Returns a record for each of the shapes, which are for one device, in any order. Upstream selects
// from the files in `folder`. It is an error if it cannot be started.
absl::StatusOr<std::vector<Record>> AskUpstream(const Upstream& upstream, const std::string& folder,
                                                absl::Span<const Shape> shapes);

// Does the same, but fills only Record::one and Record::nanoseconds, with upstream's log off.
absl::StatusOr<std::vector<Record>> TimeUpstream(const Upstream& upstream,
                                                 const std::string& folder,
                                                 absl::Span<const Shape> shapes);

}  // namespace gemmlogic::conform
