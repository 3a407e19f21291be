// The output of `select`, and the words for a choice that other reports share.
#pragma once

#include <cstddef>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/selection.h"
#include "shape_csv.h"

namespace gemmlogic::tools {

// Every report that shows the counts of a launch says this.
inline constexpr absl::string_view kCountsCaveat =
    "Workgroups, waves and padding are counts, not predictions of time.";

// Returns the kind of table that a choice is from, with its row if it has one.
std::string DescribeSource(const Choice& choice);

class SelectionReport {
 public:
  // The format is "text", "json" or "csv". The shapes of `list` are not kept.
  SelectionReport(std::string format, const analysis::ShapeList& list);

  // Returns what to print for the answer to the next shape, with whatever is due before it.
  std::string Format(const analysis::Selection& selection);
  // Returns what to print after the last answer.
  std::string Finish();

 private:
  std::string format_;
  ShapeCsv csv_;
  size_t answered_ = 0;
  bool shows_counts_ = false;
};

}  // namespace gemmlogic::tools
