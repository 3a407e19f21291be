#include "gemmlogic/logic/document.h"

#include <charconv>
#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"

namespace gemmlogic {
namespace {

void AppendReal(double value, std::string& out) {
  if (std::isnan(value)) {
    out += ".nan";
  } else if (std::isinf(value)) {
    out += value < 0 ? "-.inf" : ".inf";
  } else {
    char digits[32];
    const std::string text(digits, std::to_chars(digits, std::end(digits), value).ptr);
    out += text;
    if (text.find_first_of(".e") == std::string::npos) out += ".0";
  }
}

void Append(Node node, bool canonical, std::string& out);

void AppendMapping(Node node, bool canonical, std::string& out) {
  const char* separator = "";
  const auto append = [&](absl::string_view name, Node value) {
    absl::StrAppend(&out, separator, name, ": ");
    Append(value, canonical, out);
    separator = ", ";
  };
  out += '{';
  if (canonical) {
    std::map<absl::string_view, Node> sorted;
    for (Member member : node.members()) sorted[member.name()] = member.value();
    for (const auto& [name, value] : sorted) append(name, value);
  } else {
    for (Member member : node.members()) append(member.name(), member.value());
  }
  out += '}';
}

void Append(Node node, bool canonical, std::string& out) {
  if (const std::optional<int64_t> integer = node.integer();
      integer && (canonical || node.kind() == NodeKind::kInteger)) {
    absl::StrAppend(&out, *integer);
    return;
  }
  switch (node.kind()) {
    case NodeKind::kBool:
      out += node.integer() == 1 ? "true" : "false";
      break;
    case NodeKind::kReal:
      AppendReal(*node.real(), out);
      break;
    case NodeKind::kString:
      absl::StrAppend(&out, node.text().empty() ? "''" : node.text());
      break;
    case NodeKind::kSequence:
      out += '[';
      for (size_t i = 0; i < node.size(); ++i) {
        if (i != 0) out += ", ";
        Append(node.item(i), canonical, out);
      }
      out += ']';
      break;
    case NodeKind::kMapping:
      AppendMapping(node, canonical, out);
      break;
    case NodeKind::kInteger:  // It was written above.
      break;
    case NodeKind::kAbsent:
    case NodeKind::kNull:
      out += "null";
  }
}

}  // namespace

bool Node::IsWhole(double value) {
  constexpr double kExactIntegers = 0x1p53;
  return std::abs(value) <= kExactIntegers && value == std::trunc(value);
}

std::optional<double> Node::real() const {
  if (kind() == NodeKind::kReal) return value_->real;
  if (kind() == NodeKind::kInteger) return static_cast<double>(value_->integer);
  return std::nullopt;
}

Member Node::Find(absl::string_view name) const {
  for (size_t i = is_mapping() ? size() : 0; i-- > 0;) {
    if (member(i).name() == name) return member(i);
  }
  return {};
}

std::string Node::ToString() const {
  std::string out;
  Append(*this, /*canonical=*/false, out);
  return out;
}

std::string Node::ToCanonical() const {
  std::string out;
  Append(*this, /*canonical=*/true, out);
  return out;
}

}  // namespace gemmlogic
