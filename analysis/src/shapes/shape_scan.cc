#include "shapes/shape_scan.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/yaml.h"
#include "shapes/field_values.h"

namespace gemmlogic::analysis {

ShapeScan::ShapeScan(absl::string_view text)
    : text_(text), line_end_(absl::StrContains(text, '\n') ? '\n' : '\r') {}

absl::string_view ShapeScan::LineAt(size_t offset) const {
  const absl::string_view rest = text_.substr(offset);
  return rest.substr(0, rest.find(line_end_));
}

bool ShapeScan::Next() {
  if (next_ >= text_.size()) return false;
  line_ = LineAt(next_);
  next_ += line_.size() + 1;
  line_number_ = ++lines_taken_;
  user_cells_.clear();
  // Files that were joined have a mark at the start of each.
  line_ = absl::StripSuffix(absl::StripPrefix(line_, kByteOrderMark), "\r");
  return true;
}

absl::string_view ShapeScan::Rest() const {
  return text_.substr(RangeOf(line_).offset, limits::kLineBytes);
}

absl::string_view ShapeScan::Record() const {
  return Rest().substr(0, next_ - 1 - RangeOf(line_).offset);
}

std::optional<absl::string_view> ShapeScan::Following() const {
  if (next_ >= text_.size()) return std::nullopt;
  const absl::string_view line = LineAt(next_);
  if (line.end() > Rest().end()) return std::nullopt;
  return absl::StripSuffix(line, "\r");
}

void ShapeScan::TakeFollowing() {
  next_ += LineAt(next_).size() + 1;
  ++lines_taken_;
}

TextRange ShapeScan::RecordRange() const {
  const size_t start = RangeOf(line_).offset;
  return {start, std::min(next_, text_.size()) - start};
}

TextRange ShapeScan::RangeOf(absl::string_view part) const {
  return {static_cast<size_t>(part.data() - text_.data()), part.size()};
}

const Field* ShapeScan::Lookup(absl::string_view name) {
  const Field* field = FindField(name);
  if (field == nullptr && !name.empty() && unknown_names_.emplace(name).second) {
    Report(Remark::Kind::kWarning, absl::StrCat(Quoted(name), " is not known, and is ignored"));
  }
  return field;
}

bool ShapeScan::Add(absl::StatusOr<std::vector<Shape>> shapes, Remark::Kind failure) {
  if (!shapes.ok()) {
    Report(failure, shapes.status().message());
    return false;
  }
  for (Shape& shape : *shapes) {
    shape.line = line_number_;
    shape.user_cells = user_cells_;
    file_.shapes.push_back(std::move(shape));
  }
  return !shapes->empty();
}

void ShapeScan::Report(Remark::Kind kind, absl::string_view message) {
  file_.remarks.push_back({kind, line_number_, std::string(message)});
  if (kind == Remark::Kind::kSkipped) AddUnread(message);
}

UnreadRow& ShapeScan::AddUnread(absl::string_view reason) {
  return file_.unread.emplace_back(UnreadRow{.place = file_.shapes.size(),
                                             .line = line_number_,
                                             .reason = std::string(reason),
                                             .user_cells = user_cells_});
}

}  // namespace gemmlogic::analysis
