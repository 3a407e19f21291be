// From positions back to the text of a file.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// Walks forward through a text: the positions asked for must not go back by a line.
class SourceLines {
 public:
  explicit SourceLines(absl::string_view text);

  // The size of the text for a position past its end.
  size_t OffsetOf(Position position);
  Excerpt ExcerptAt(Position position);

 private:
  void MoveTo(uint32_t line);

  absl::string_view text_;
  size_t line_start_ = 0;
  uint32_t line_ = 1;
};

// Valid UTF-8 on one line: a tab becomes a space, and any other control character a question mark.
std::string Printable(absl::string_view text);

}  // namespace gemmlogic::lint
