// Reads a line of a log from an earlier one that differs from it only in its sizes.
//
// Splitting a line into options and looking each up takes ten times as long as selecting for it,
// and a log has few kinds of line. So a line that was read in full is remembered with its numbers
// taken out, and with the field that each of them gave. A number that gave no field is fixed.
//
// For example, `-m 64 -n 8 --scaleA 1` becomes `-m # -n # --scaleA #` with the fields m, n and
// none. `-m 32 -n 4 --scaleA 1` is then read by putting 32 and 4 into its pattern, and a line with
// `--scaleA 2` is read in full.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {

class LinePatterns {
 public:
  // Makes `line` the current one. Returns its shape if an earlier line has shown how to read it.
  std::optional<Shape> Find(absl::string_view line);

  // Records that the current line gave `field` a value. `text` is the value's place in the line, or
  // empty if that is not known. The reader must call this for each value that it takes.
  void NoteValue(const Field* field, absl::string_view text);

  // Remembers that the current line had these settings, and gave `shape` and no other.
  void Learn(const Settings& settings, Defaults defaults, const Shape& shape);

 private:
  // The field of each number of a line, or null for a number that is fixed.
  using NumberFields = std::vector<const Field*>;

  // Appends the fixed numbers to `key_`, and leaves the others in `numbers_`.
  void FixNumbers(const NumberFields& fields);

  absl::flat_hash_map<std::string, NumberFields> fields_;  // By the line without its numbers.
  absl::flat_hash_map<std::string, ShapePattern> patterns_;
  absl::string_view line_;
  std::string key_;
  std::vector<absl::string_view> numbers_;
  std::vector<std::pair<const Field*, absl::string_view>> values_;
};

}  // namespace gemmlogic::analysis
