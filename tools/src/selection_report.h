// The output of `select`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gemmlogic/selector/selector.h"
#include "gemmlogic/selector/trace.h"
#include "shapes/shape.h"

namespace gemmlogic::tools {

// The answer to one problem.
struct Selection {
  const Shape* shape = nullptr;  // It has a device.
  Behavior behavior;
  std::vector<Choice> choices;
  uint32_t override_line = 0;  // The row of the override file that gave the first choice.
  std::optional<Trace> trace;
  std::string closest;  // Where there is no choice, and it was looked for.
};

class SelectionReport {
 public:
  // "text", "json" or "csv".
  explicit SelectionReport(std::string format) : format_(std::move(format)) {}

  // What to print next.
  std::string Format(const Selection& selection);

 private:
  std::string format_;
  bool started_ = false;
};

}  // namespace gemmlogic::tools
