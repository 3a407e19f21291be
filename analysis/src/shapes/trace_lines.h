// The trace lines of hipBLASLt's log, which HIPBLASLT_LOG_MASK=2 turns on.
#pragma once

#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {

class TraceLines {
 public:
  // Reads the current line. It returns false, and leaves the scan as it is, for a line that is not
  // the trace of a GEMM.
  bool Read(ShapeScan& scan);

 private:
  // Whether the log is known to have a fuller line for each call too.
  bool logged_twice_ = false;
  // Whether the rest of the log has been searched for one, as it is at the first trace line.
  bool searched_ = false;
};

}  // namespace gemmlogic::analysis
