// PROBLEMS on the command line: --device with hipblaslt-bench's options, or --shapes FILE.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/device.h"

namespace gemmlogic::tools {

// Adds hipblaslt-bench's options under `heading`. Each appends its value to `settings`, and with
// `check` a wrong value is refused at once.
void AddProblemFields(Command& command, const std::string& heading, bool check,
                      std::vector<analysis::FieldSetting>& settings);

class ProblemOptions {
 public:
  void AddTo(Command& command);

  // Returns --device, which wins over a device that a shape file names.
  const std::optional<Device>& device() const { return device_; }
  bool from_file() const { return !shapes_.empty(); }
  // Returns what messages call the file of --shapes.
  std::string file_name() const { return shapes_ == "-" ? "<stdin>" : shapes_; }
  // Whether --shapes or any problem option was given.
  bool given() const { return from_file() || !options_.settings.empty() || describes_model(); }

  // Returns the valid problems in input order, none merged. Warnings go to standard error, and
  // `unread` gets a sentence for each line that is skipped.
  absl::StatusOr<std::vector<analysis::Shape>> Read(analysis::Notes* unread = nullptr) const;
  // Reads them likewise, and gives an error unless each has a device.
  absl::StatusOr<std::vector<analysis::Shape>> ReadWithDevices() const;
  // These do the same, and keep the user's columns and the rows that give no shape.
  absl::StatusOr<analysis::ShapeList> ReadList() const;
  absl::StatusOr<analysis::ShapeList> ReadListWithDevices() const;

 private:
  bool describes_model() const { return !options_.tokens.empty() || options_.tensor_parallel; }

  std::optional<Device> device_;
  std::string shapes_;
  analysis::ShapeOptions options_;
};

}  // namespace gemmlogic::tools
