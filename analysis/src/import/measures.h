// The column of a results file that holds a time or a rate, and its cells.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::analysis {

// What a number stands for: so many seconds or, for a rate, so many operations in a second.
struct MeasureUnit {
  double scale = 1;
  bool is_rate = false;
};

// Returns the unit of a column such as "time", "Time (ms)", "us" or "TFLOPS", or nothing for a
// column that holds neither a time nor a rate. A time is in microseconds unless it says otherwise.
std::optional<MeasureUnit> UnitOfColumn(absl::string_view name);

// Reads the cells of one file. "1,234" may have a decimal or a thousands mark, and other cells tell
// which, so all are shown to Observe() before any is read.
class MeasureReader {
 public:
  void Observe(absl::string_view cell);

  // Returns the seconds that a cell stands for in a problem of so many `operations`. The cell may
  // end in a unit of its own. It is an error unless it is a positive number.
  absl::StatusOr<double> Seconds(absl::string_view cell, MeasureUnit unit, double operations) const;

 private:
  // Whether some cell can only have that decimal mark, and whether some cell has no mark.
  bool decimal_point_ = false;
  bool decimal_comma_ = false;
  bool unmarked_ = false;
};

}  // namespace gemmlogic::analysis
