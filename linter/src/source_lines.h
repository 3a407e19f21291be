// From positions back to the text of a file.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// This walks forward through a text, which must outlive it. No position that it is asked for may be
// on an earlier line than the one before.
class SourceLines {
 public:
  explicit SourceLines(absl::string_view text);

  // Returns the line of `position`, cut to the part around it if the line is long.
  Excerpt ExcerptAt(Position position);

 private:
  void MoveTo(uint32_t line);

  absl::string_view text_;
  size_t line_start_ = 0;
  uint32_t line_ = 1;
};

}  // namespace gemmlogic::lint
