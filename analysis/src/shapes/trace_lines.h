// The trace lines of hipBLASLt's log, which HIPBLASLT_LOG_MASK=2 turns on.
#pragma once

#include <optional>

#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {

class TraceLines {
 public:
  // Reads the current line. It returns false, and leaves the scan as it is, for a line that is not
  // the trace of a GEMM.
  bool Read(ShapeScan& scan);

 private:
  // Whether the log has a fuller line for each call too. It is looked up at the first trace line.
  std::optional<bool> logged_twice_;
};

}  // namespace gemmlogic::analysis
