// PROBLEMS on the command line: --device with hipblaslt-bench's options, or --shapes FILE.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/selector/builder.h"
#include "shapes/settings.h"
#include "shapes/shape.h"

namespace gemmlogic::tools {

class ProblemOptions {
 public:
  void AddTo(Command& command);

  // --device, which wins over a device that a shape file names.
  const std::optional<Device>& device() const { return device_; }
  bool from_file() const { return !shapes_.empty(); }
  // Whether --shapes or any problem option was given.
  bool given() const { return from_file() || !settings_.empty(); }

  // The valid problems in input order, none merged. Warnings go to standard error.
  absl::StatusOr<std::vector<Shape>> Read() const;
  // The same, and an error unless each has a device.
  absl::StatusOr<std::vector<Shape>> ReadWithDevices() const;

 private:
  std::string file_name() const { return shapes_ == "-" ? "<stdin>" : shapes_; }
  absl::Status ApplyWorkspace(std::vector<Shape>& shapes) const;

  std::optional<Device> device_;
  std::string shapes_;
  Settings settings_;
};

// The logic that could answer these shapes.
Scope ScopeOf(const std::vector<Shape>& shapes);

// The problem with the default sizes, strides and workspace.
Problem WithoutSizes(Problem problem);

// Equal problems on equal devices as one shape with their calls added up, in order of appearance.
std::vector<Shape> MergeEqual(const std::vector<Shape>& shapes);

}  // namespace gemmlogic::tools
