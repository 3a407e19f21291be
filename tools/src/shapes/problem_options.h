// PROBLEMS on the command line: --device with hipblaslt-bench's options, or --shapes FILE.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/selector/builder.h"
#include "shapes/shape.h"

namespace gemmlogic::tools {

class ProblemOptions {
 public:
  void AddTo(Command& command);

  // --device, which wins over a device that a shape file names.
  const std::optional<Device>& device() const { return device_; }
  bool from_file() const { return !shapes_.empty(); }
  // Whether --shapes or any problem option was given.
  bool given() const { return from_file() || has_problem_option_; }

  // The valid problems in input order, none merged. Warnings go to standard error.
  absl::StatusOr<std::vector<Shape>> Read() const;
  // The same, and an error unless each has a device.
  absl::StatusOr<std::vector<Shape>> ReadWithDevices() const;

 private:
  std::optional<Device> device_;
  std::string shapes_;
  Shape shape_;
  bool has_problem_option_ = false;
};

// The logic that could answer these shapes.
Scope ScopeOf(const std::vector<Shape>& shapes);

// Equal problems on equal devices as one shape with their calls added up, in order of appearance.
std::vector<Shape> MergeEqual(const std::vector<Shape>& shapes);

}  // namespace gemmlogic::tools
