// hipblaslt-bench and rocblas-bench command lines, in logs and in scripts.
#pragma once

#include <cstddef>
#include <map>

#include "absl/strings/string_view.h"
#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {

class BenchLines {
 public:
  // Reads the current line. It returns false, and leaves the scan as it is, for a line that names
  // neither program.
  bool Read(ShapeScan& scan);

 private:
  // A log has a line for each call, so a few commands make up most of it. Each is read once, and
  // this has the place of its shape.
  std::map<absl::string_view, size_t> known_;
};

}  // namespace gemmlogic::analysis
