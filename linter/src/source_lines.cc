#include "source_lines.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic::lint {
namespace {

constexpr size_t kBlockBytes = 240;
constexpr size_t kExcerptBytes = 160;

// A fixed length and a narrow sum let the compiler vectorise it.
uint8_t LineEndsIn(const char* block) {
  uint8_t count = 0;
  for (size_t i = 0; i < kBlockBytes; ++i) count = static_cast<uint8_t>(count + (block[i] == '\n'));
  return count;
}

}  // namespace

SourceLines::SourceLines(absl::string_view text) : text_(text) {
  if (absl::StartsWith(text, kByteOrderMark)) line_start_ = kByteOrderMark.size();
}

void SourceLines::MoveTo(uint32_t line) {
  size_t offset = line_start_;
  while (offset + kBlockBytes <= text_.size()) {
    const uint32_t reached = line_ + LineEndsIn(text_.data() + offset);
    if (reached >= line) break;
    line_ = reached;
    offset += kBlockBytes;
  }
  for (; line_ < line && offset < text_.size(); ++line_) {
    offset = std::min(text_.find('\n', offset), text_.size() - 1) + 1;
  }
  line_start_ = offset;
}

Excerpt SourceLines::ExcerptAt(Position position) {
  MoveTo(position.line);
  const size_t column =
      std::min<size_t>(std::max(position.column, 1U) - 1, text_.size() - line_start_);
  const size_t skipped = column < kExcerptBytes / 2 ? 0 : column - kExcerptBytes / 4;
  absl::string_view line = text_.substr(line_start_ + skipped, kExcerptBytes + 1);
  line = absl::StripTrailingAsciiWhitespace(line.substr(0, line.find('\n')));
  const absl::string_view before = skipped == 0 ? "" : "...";
  const absl::string_view after = line.size() > kExcerptBytes ? "..." : "";
  return {absl::StrCat(before, Printable(line.substr(0, kExcerptBytes)), after),
          before.size() + std::min(column - skipped, line.size())};
}

}  // namespace gemmlogic::lint
