#include "shapes/line_patterns.h"

#include <algorithm>

namespace gemmlogic::analysis {
namespace {

// Stands for a number in a key. A line that has this byte itself is always read in full.
constexpr char kNumberMark = '\0';

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// Only a number that stands by itself is taken out, so that any other in its place leaves the words
// and the syntax of the line as they are. JSON allows no zero in front of one.
void TakeNumbersOut(absl::string_view line, std::string& rest,
                    std::vector<absl::string_view>& numbers) {
  rest.clear();
  numbers.clear();
  size_t copied = 0;
  for (size_t start = 1; start < line.size(); ++start) {
    if (!IsDigit(line[start])) continue;
    size_t end = start + 1;
    while (end < line.size() && IsDigit(line[end])) ++end;
    const char before = line[start - 1];
    const char after = end < line.size() ? line[end] : ' ';
    if ((before == ' ' || before == ':' || before == '=') &&
        (after == ' ' || after == ',' || after == '}' || after == '\r') &&
        (line[start] != '0' || end == start + 1)) {
      rest.append(line.data() + copied, start - copied) += kNumberMark;
      numbers.push_back(line.substr(start, end - start));
      copied = end;
    }
    start = end;
  }
  rest.append(line.data() + copied, line.size() - copied);
}

}  // namespace

std::optional<Shape> LinePatterns::Find(absl::string_view line) {
  values_.clear();
  line_ = line.find(kNumberMark) == absl::string_view::npos ? line : "";
  TakeNumbersOut(line_, key_, numbers_);
  const auto fields = fields_.find(key_);
  if (fields == fields_.end()) return std::nullopt;
  FixNumbers(fields->second);
  const auto pattern = patterns_.find(key_);
  return pattern == patterns_.end() ? std::nullopt : pattern->second.With(numbers_);
}

void LinePatterns::FixNumbers(const NumberFields& fields) {
  size_t free = 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] == nullptr) {
      (key_ += kNumberMark).append(numbers_[i].data(), numbers_[i].size());
    } else {
      numbers_[free++] = numbers_[i];
    }
  }
  numbers_.resize(free);
}

void LinePatterns::NoteValue(const Field* field, absl::string_view text) {
  if (field != nullptr && ShapePattern::CanVary(*field)) values_.emplace_back(field, text);
}

void LinePatterns::Learn(const Settings& settings, Defaults defaults, const Shape& shape) {
  if (line_.empty() || line_.size() > ShapePattern::kLongestKey ||
      patterns_.size() >= ShapePattern::kMostKept) {
    return;
  }
  TakeNumbersOut(line_, key_, numbers_);
  NumberFields fields(numbers_.size());
  for (const auto& value : values_) {
    const auto at_this_place = [&](absl::string_view text) {
      return text.data() == value.second.data() && text.size() == value.second.size();
    };
    // Of a field that is given in two places, only the reader knows which counts.
    const auto is_rival = [&](const auto& other) {
      return other.first == value.first && !at_this_place(other.second);
    };
    const auto number = std::ranges::find_if(numbers_, at_this_place);
    if (number != numbers_.end() && std::ranges::none_of(values_, is_rival)) {
      fields[number - numbers_.begin()] = value.first;
    }
  }
  if (fields_.try_emplace(key_, fields).first->second != fields) return;
  FixNumbers(fields);
  std::erase(fields, nullptr);
  patterns_.try_emplace(key_, settings, defaults, shape, std::move(fields));
}

}  // namespace gemmlogic::analysis
