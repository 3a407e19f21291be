// A hipBLASLt override file or a PyTorch TunableOp CSV, with the text that it was read from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/library.h"
#include "shapes/shape_file.h"

namespace gemmlogic::tools {

struct TuningFile {
  // Rows that cannot be read are noted on standard error. An error if no row names a winner.
  static absl::StatusOr<TuningFile> Read(const std::string& path);

  const Shape& ShapeOf(const TunedRow& row) const { return content.shapes[row.shape]; }
  // Once InferDevices() has succeeded.
  Device DeviceOf(const TunedRow& row) const { return ShapeOf(row).device.value_or(Device()); }
  absl::string_view TextOf(TextRange range) const {
    return absl::string_view(text).substr(range.offset, range.size);
  }
  // "path:line: 6144x40x4096 TN bf16_r".
  std::string Describe(const TunedRow& row) const;
  // The header line directly above the row; empty if there is none.
  TextRange HeaderOf(const TunedRow& row) const;
  // False if the row names a solution or kernel, and it is not this one.
  bool NamesAgree(const TunedRow& row, const Solution& solution) const;
  size_t unreadable_rows() const;
  // Why hipBLASLt passes over this row of an override file whatever the library; empty if not.
  absl::string_view WhyIgnored(const TunedRow& row) const;

  // Makes it the device of every row.
  void SetDevice(const Device& device);
  // What a library has to hold for any index of the file to be looked up.
  Scope scope() const;
  // Gives rows without a device the standard part of the library's one architecture.
  absl::Status InferDevices(const Library& library);

  std::string path;
  std::string text;
  ShapeFile content;
};

}  // namespace gemmlogic::tools
