// One pass over a shape file. Each format's reader is offered every line in turn.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "shapes/fields.h"
#include "shapes/settings.h"
#include "shapes/shape_file.h"
#include "shapes/text_window.h"

namespace gemmlogic::analysis {

class ShapeScan {
 public:
  // `common` is what the user says of every row of CSV and JSON Lines. If there is a `packed`, it
  // takes the shapes of each record from file() once that is read, and winners are not kept.
  ShapeScan(TextWindow& window, Settings common, PackedShapes* packed);

  const Settings& common() const { return common_; }

  // Moves to the line after the current record. It returns false at the end.
  bool Next();
  // Returns the first line of the record, without its line end.
  absl::string_view line() const { return line_; }
  uint32_t line_number() const { return line_number_; }
  // Returns the count that `sort | uniq -c` has put in front of the line, or else 1.
  uint64_t RepeatCount() const;

  // Returns all the text from line() on. Views into the text that were taken before are void.
  absl::string_view ReadToEnd();
  // Returns the text from line() on, up to limits::kLineBytes, for records of several lines.
  absl::string_view Rest() const;
  // Returns the line after the record, if there is one and it is within Rest().
  std::optional<absl::string_view> Following() const;
  // Makes Following() part of the record.
  void TakeFollowing();
  // Returns the record so far, line ends and all.
  absl::string_view Record() const;
  // Returns where the record's whole lines lie, with the last line end.
  TextRange RecordRange() const;
  // Returns where `part`, a view into the text, lies.
  TextRange RangeOf(absl::string_view part) const;

  // Does what FindField() does, with a warning the first time that a name is unknown.
  const Field* Lookup(absl::string_view name);
  // Records a warning, unless the same one has been recorded.
  void WarnOnce(absl::string_view message);
  // Records the shapes, or else the error. It returns whether there was a shape.
  bool Add(absl::StatusOr<std::vector<Shape>> shapes,
           Remark::Kind failure = Remark::Kind::kSkipped);
  // Records one shape.
  void Add(Shape shape);
  // Records a remark, and for a line that is skipped an unread row too.
  void Report(Remark::Kind kind, absl::string_view message);
  // Records that the current record gives no shape, without a remark.
  UnreadRow& AddUnread(absl::string_view reason);
  // Gives the current record these cells, for each shape and unread row that it goes on to record.
  void SetUserCells(std::vector<UserCell> cells) { user_cells_ = std::move(cells); }

  // Returns how many shapes have been recorded and are still held.
  size_t shape_count() const { return file_.shapes.size() + (packed_ ? packed_->size() : 0); }
  // Returns how much has been recorded, as limits::kShapes counts it.
  size_t size() const {
    return shape_count() + std::max(file_.remarks.size(), file_.unread.size());
  }
  ShapeFile& file() { return file_; }

 private:
  absl::string_view LineAt(size_t offset) const;

  TextWindow& window_;
  PackedShapes* packed_;
  Settings common_;
  char line_end_;
  absl::string_view line_;
  size_t next_ = 0;   // Where the line after the record starts.
  bool cut_ = false;  // Whether the window ends within the current line.
  uint32_t line_number_ = 0;
  uint32_t lines_taken_ = 0;
  std::vector<UserCell> user_cells_;
  std::set<std::string> warnings_;
  ShapeFile file_;
};

// Each of these returns false, and leaves the scan as it is, for a line that is not of its format.
bool ReadProfileEntry(ShapeScan& scan);
bool ReadTunableOpRow(ShapeScan& scan);

}  // namespace gemmlogic::analysis
