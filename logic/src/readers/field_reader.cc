#include "field_reader.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace gemmlogic {

std::string Excerpt(Node node) {
  constexpr size_t kLongest = 60;
  if (!node.present()) return "missing";
  if (node.size() > kLongest) return node.is_mapping() ? "a long mapping" : "a long list";
  const std::string text = node.ToString();
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

int FieldReader::OneOf(Key key, std::initializer_list<absl::string_view> names, int fallback) {
  const Node node = effective_[key];
  if (!node.present()) return fallback;
  if (node.kind() == NodeKind::kString) {
    for (const absl::string_view& name : names) {
      if (node.text() == name) return static_cast<int>(&name - names.begin());
    }
  }
  Reject(key, absl::StrCat("one of '", absl::StrJoin(names, "', '"), "'"));
  return fallback;
}

bool FieldReader::Integers(Key key, absl::Span<int32_t> values) {
  const Node node = effective_[key];
  if (!node.is_sequence() || node.size() != values.size()) {
    if (node.present()) Reject(key, absl::StrCat("a list of ", values.size(), " integers"));
    return false;
  }
  for (size_t i = 0; i < values.size(); ++i) values[i] = Integer(key, node.item(i), values[i]);
  return true;
}

void FieldReader::Reject(Key key, absl::string_view expected) {
  Fault fault = {
      Fault::Kind::kValue, written_.PositionOf(key),
      absl::StrCat(key.info().name, " is ", Excerpt(effective_[key]), "; expected ", expected)};
  if (&effective_ != &written_ && effective_.own(key).present()) {
    fault.message += " (it comes from the kernel's custom.config)";
  }
  if (ok() || faults_.back().position != fault.position) faults_.push_back(std::move(fault));
}

void FieldReader::RejectInteger(Key key, int64_t low, int64_t high) {
  Reject(key, absl::StrCat("whole numbers from ", low, " to ", high));
}

}  // namespace gemmlogic
