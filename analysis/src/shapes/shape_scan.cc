#include "shapes/shape_scan.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/yaml.h"
#include "shapes/field_values.h"

namespace gemmlogic::analysis {

ShapeScan::ShapeScan(TextWindow& window, Settings common, PackedShapes* packed)
    : window_(window),
      packed_(packed),
      common_(std::move(common)),
      line_end_(absl::StrContains(window.text(), '\n') || !absl::StrContains(window.text(), '\r')
                    ? '\n'
                    : '\r') {}

absl::string_view ShapeScan::LineAt(size_t offset) const {
  const absl::string_view rest = window_.text().substr(offset - window_.start());
  return rest.substr(0, rest.find(line_end_));
}

bool ShapeScan::Next() {
  if (packed_ != nullptr) {
    for (const Shape& shape : file_.shapes) packed_->Add(shape);
    file_.shapes.clear();
    file_.tuned.clear();
  }
  // What follows a line that the window has cut is no line of its own.
  for (bool is_line = false; !is_line;) {
    window_.MoveTo(next_);
    if (next_ >= window_.end()) return false;
    is_line = !cut_;
    line_ = LineAt(next_);
    next_ += line_.size();
    cut_ = next_ == window_.end() && !window_.at_end();
    if (!cut_) ++next_;
  }
  line_number_ = ++lines_taken_;
  user_cells_.clear();
  // Files that were joined have a mark at the start of each.
  line_ = absl::StripSuffix(absl::StripPrefix(line_, kByteOrderMark), "\r");
  return true;
}

uint64_t ShapeScan::RepeatCount() const {
  constexpr size_t kWidth = 7;  // The count is padded to so many columns.
  uint64_t count = 0;
  const bool counted = line_.size() > kWidth && line_[kWidth] == ' ' &&
                       absl::ascii_isdigit(line_[kWidth - 1]) &&
                       absl::SimpleAtoi(line_.substr(0, kWidth), &count);
  return counted && count > 0 ? count : 1;
}

absl::string_view ShapeScan::ReadToEnd() {
  const TextRange line = RangeOf(line_);
  window_.ReadRest();
  const absl::string_view rest = window_.text().substr(line.offset - window_.start());
  line_ = rest.substr(0, line.size);
  return rest;
}

absl::string_view ShapeScan::Rest() const {
  return window_.text().substr(line_.data() - window_.text().data(), limits::kLineBytes);
}

absl::string_view ShapeScan::Record() const {
  return Rest().substr(0, next_ - 1 - RangeOf(line_).offset);
}

std::optional<absl::string_view> ShapeScan::Following() const {
  if (next_ >= window_.end()) return std::nullopt;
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
  return {start, std::min(next_, window_.end()) - start};
}

TextRange ShapeScan::RangeOf(absl::string_view part) const {
  return {window_.start() + (part.data() - window_.text().data()), part.size()};
}

const Field* ShapeScan::Lookup(absl::string_view name) {
  const Field* field = FindField(name);
  if (field == nullptr && !name.empty()) WarnOnce(UnknownNameRemark(name));
  return field;
}

void ShapeScan::WarnOnce(absl::string_view message) {
  if (warnings_.emplace(message).second) Report(Remark::Kind::kWarning, message);
}

bool ShapeScan::Add(absl::StatusOr<std::vector<Shape>> shapes, Remark::Kind failure) {
  if (!shapes.ok()) {
    Report(failure, shapes.status().message());
    return false;
  }
  for (Shape& shape : *shapes) Add(std::move(shape));
  return !shapes->empty();
}

void ShapeScan::Add(Shape shape) {
  shape.line = line_number_;
  shape.user_cells = user_cells_;
  file_.shapes.push_back(std::move(shape));
}

void ShapeScan::Report(Remark::Kind kind, absl::string_view message) {
  file_.remarks.push_back({kind, line_number_, std::string(message)});
  if (kind == Remark::Kind::kSkipped) AddUnread(message);
}

UnreadRow& ShapeScan::AddUnread(absl::string_view reason) {
  return file_.unread.emplace_back(UnreadRow{.place = shape_count(),
                                             .line = line_number_,
                                             .reason = std::string(reason),
                                             .user_cells = user_cells_});
}

}  // namespace gemmlogic::analysis
