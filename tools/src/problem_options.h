// PROBLEMS on the command line: --device with hipblaslt-bench's options, or --shapes FILE.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/logic/device.h"

namespace gemmlogic::tools {

// Adds hipblaslt-bench's options under `heading`. Each appends its value to `settings`, and with
// `check` a wrong value is refused at once.
void AddProblemFields(Command& command, const std::string& heading, bool check,
                      std::vector<analysis::FieldSetting>& settings);

// The options that give problems, as they were typed.
class ProblemOptions {
 public:
  // Adds --device, --shapes, the options for a model and those of hipblaslt-bench.
  void AddTo(Command& command);

  // Returns --device, which wins over a device that a shape file names.
  const std::optional<Device>& device() const { return device_; }
  bool from_file() const { return !shapes_.empty(); }
  // Returns what messages call the file of --shapes.
  std::string file_name() const { return shapes_ == "-" ? "<stdin>" : shapes_; }
  // Whether --shapes or any problem option was given.
  bool given() const { return from_file() || !options_.settings.empty() || describes_model(); }

  // Returns the valid problems in input order, none merged. Warnings go to standard error.
  absl::StatusOr<analysis::PackedShapeList> Read() const;
  // Reads them likewise, and gives an error unless each has a device.
  absl::StatusOr<analysis::PackedShapeList> ReadWithDevices() const;
  // Gives the shapes of ReadWithDevices() to `take`, those of a long file in parts while it is
  // read.
  absl::Status Stream(absl::FunctionRef<absl::Status(analysis::PackedShapes)> take) const;

 private:
  std::string path() const { return shapes_ == "-" ? "/dev/stdin" : shapes_; }
  void SetDevice(analysis::PackedShapes& shapes) const;
  absl::Status RequireDevices(const analysis::PackedShapes& shapes) const;
  bool describes_model() const { return !options_.tokens.empty() || options_.tensor_parallel; }

  std::optional<Device> device_;
  std::string shapes_;
  analysis::ShapeOptions options_;
};

}  // namespace gemmlogic::tools
