// One pass over a shape file. Each format's reader is offered every line in turn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shapes/fields.h"
#include "shapes/shape_file.h"

namespace gemmlogic::tools {

class ShapeScan {
 public:
  explicit ShapeScan(absl::string_view text);

  // Moves to the line after the current record. False at the end.
  bool Next();
  // The first line of the record, without its line end.
  absl::string_view line() const { return line_; }
  uint32_t line_number() const { return line_number_; }

  // For records of several lines: the text from line() on, up to limits::kLineBytes.
  absl::string_view Rest() const;
  // The line after the record, if there is one and it is within Rest().
  std::optional<absl::string_view> Following() const;
  // Makes Following() part of the record.
  void TakeFollowing();
  // The record so far, line ends and all.
  absl::string_view Record() const;
  // Its whole lines, with the last line end.
  TextRange RecordRange() const;
  // Where `part`, a view into the text, lies.
  TextRange RangeOf(absl::string_view part) const;

  // As FindField(), with a warning the first time that a name is unknown.
  const Field* Lookup(absl::string_view name);
  // Records the shapes, or else the error. True if there was a shape.
  bool Add(absl::StatusOr<std::vector<Shape>> shapes,
           Remark::Kind failure = Remark::Kind::kSkipped);
  void Report(Remark::Kind kind, absl::string_view message);

  ShapeFile& file() { return file_; }

 private:
  absl::string_view LineAt(size_t offset) const;

  absl::string_view text_;
  char line_end_;
  absl::string_view line_;
  size_t next_ = 0;  // Where the line after the record starts.
  uint32_t line_number_ = 0;
  uint32_t lines_taken_ = 0;
  std::set<std::string> unknown_names_;
  ShapeFile file_;
};

// Each is false, and leaves the scan as it is, for a line that is not of its format.
bool ReadProfileEntry(ShapeScan& scan);
bool ReadJsonLine(ShapeScan& scan);
bool ReadTunableOpRow(ShapeScan& scan);

}  // namespace gemmlogic::tools
