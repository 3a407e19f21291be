// The output of `select`.
#pragma once

#include <string>
#include <utility>

#include "gemmlogic/analysis/selection.h"

namespace gemmlogic::tools {

class SelectionReport {
 public:
  // The format is "text", "json" or "csv".
  explicit SelectionReport(std::string format) : format_(std::move(format)) {}

  // Returns what to print for the next answer, with a header before the first where one is due.
  std::string Format(const analysis::Selection& selection);

 private:
  std::string format_;
  bool started_ = false;
};

}  // namespace gemmlogic::tools
