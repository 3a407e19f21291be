// hipblaslt-bench and rocblas-bench command lines, in logs and in scripts.
#pragma once

#include "shapes/line_patterns.h"
#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {

class BenchLines {
 public:
  // Reads the current line. It returns false, and leaves the scan as it is, for a line that names
  // neither program.
  bool Read(ShapeScan& scan);

 private:
  LinePatterns patterns_;
};

}  // namespace gemmlogic::analysis
