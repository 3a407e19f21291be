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

namespace gemmlogic::analysis {

// Returns whether hipBLASLt drops the rows of an override file that have this index.
inline bool IsIgnoredIndex(int64_t index) { return index <= 0; }

struct TuningFile {
  // Reads the file at `path`, with a note for each row that cannot be read. If `device` is given,
  // it is the device of every row. It is an error if no row names a winner.
  static absl::StatusOr<TuningFile> Read(const std::string& path,
                                         const std::optional<Device>& device, Notes* notes);

  const Shape& ShapeOf(const TunedRow& row) const { return content.shapes[row.shape]; }
  // Returns the row's device, once OpenLibraryFor() has succeeded.
  Device DeviceOf(const TunedRow& row) const { return ShapeOf(row).device.value_or(Device()); }
  // Returns the row as results show it.
  TuningRow Summarize(const TunedRow& row) const;
  absl::string_view TextOf(TextRange range) const {
    return absl::string_view(text).substr(range.offset, range.size);
  }
  // Describes the row as "path:line: 6144x40x4096 TN bf16_r".
  std::string Describe(const TunedRow& row) const;
  // Returns the header line directly above the row, which is empty if there is none.
  TextRange HeaderOf(const TunedRow& row) const;
  // Returns false if the row names a solution or kernel, and it is not this one.
  bool NamesAgree(const TunedRow& row, const Solution& solution) const;
  size_t unreadable_rows() const;
  // Says why hipBLASLt passes over this row of an override file whatever the library. The text is
  // empty if it does not.
  absl::string_view WhyIgnored(const TunedRow& row) const;

  // Opens as much of a library as the file's indices need, and gives rows without a device the
  // standard part of its only architecture. It is an error if the library has nothing for the file.
  absl::StatusOr<Library> OpenLibraryFor(const std::string& name, const LibraryOptions& options,
                                         Notes* notes);

  std::string path;
  std::string text;
  ShapeFile content;
};

}  // namespace gemmlogic::analysis
