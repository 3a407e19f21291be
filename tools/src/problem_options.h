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

class ProblemOptions {
 public:
  void AddTo(Command& command);

  // Returns --device, which wins over a device that a shape file names.
  const std::optional<Device>& device() const { return device_; }
  bool from_file() const { return !shapes_.empty(); }
  // Whether --shapes or any problem option was given.
  bool given() const { return from_file() || !settings_.empty(); }

  // Returns the valid problems in input order, none merged. Warnings go to standard error, and
  // `unread` gets a sentence for each line that is skipped.
  absl::StatusOr<std::vector<analysis::Shape>> Read(analysis::Notes* unread = nullptr) const;
  // Reads them likewise, and gives an error unless each has a device.
  absl::StatusOr<std::vector<analysis::Shape>> ReadWithDevices() const;
  // These do the same, and keep the user's columns and the rows that give no shape.
  absl::StatusOr<analysis::ShapeList> ReadList() const;
  absl::StatusOr<analysis::ShapeList> ReadListWithDevices() const;

 private:
  std::string file_name() const { return shapes_ == "-" ? "<stdin>" : shapes_; }
  absl::Status ApplyWorkspace(std::vector<analysis::Shape>& shapes) const;

  std::optional<Device> device_;
  std::string shapes_;
  std::vector<analysis::FieldSetting> settings_;
};

}  // namespace gemmlogic::tools
