#include "gemmlogic/internal/yaml_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic::editor {
namespace {

// The characters that start what cannot be edited, each with its name and the way out.
constexpr std::pair<char, absl::string_view> kUneditable[] = {
    {'&', "an anchor cannot be edited; write the value out wherever it is used"},
    {'!', "a tag cannot be edited; remove it"},
    {'|', "a block scalar cannot be edited; write the value on one line"},
    {'>', "a block scalar cannot be edited; write the value on one line"}};

}  // namespace

YamlText::YamlText(absl::string_view text) : text_(text) {
  size_t start = absl::StartsWith(text, kByteOrderMark) ? kByteOrderMark.size() : 0;
  do {
    line_starts_.push_back(static_cast<uint32_t>(start));
    start = text.find('\n', start) + 1;
  } while (start != 0);
  if (At(LineEnd(0)) == '\r') line_end_ = "\r\n";
}

std::optional<Fault> YamlText::FindUneditable(Position position, Node node) const {
  for (const auto& [indicator, message] : kUneditable) {
    if (At(Offset(position)) == indicator) {
      return Fault{Fault::Kind::kSyntax, position, std::string(message)};
    }
  }
  for (const Node item : node.items()) {
    if (auto fault = FindUneditable(item.position(), item)) return fault;
  }
  for (const Member member : node.members()) {
    if (auto fault = FindUneditable(member.position(), Node())) return fault;
    if (auto fault = FindUneditable(member.value().position(), member.value())) return fault;
  }
  return std::nullopt;
}

std::optional<Fault> YamlText::FindUneditable(const Document& document) const {
  const Node root = document.root();
  if (!document.aliases().empty()) {
    return Fault{Fault::Kind::kSyntax, document.aliases().front(),
                 "an alias cannot be edited; write its value out"};
  }
  for (const Node item : root.items()) {
    if (IsEmpty(item)) {
      return Fault{Fault::Kind::kSyntax, item.position(),
                   "the empty item before this cannot be edited; write null"};
    }
  }
  const auto occurs = [&](const auto& kind) { return absl::StrContains(text_, kind.first); };
  if (std::ranges::none_of(kUneditable, occurs)) return std::nullopt;
  return FindUneditable(root.position(), root);
}

size_t YamlText::Offset(Position position) const {
  if (position.line == 0 || position.line > line_starts_.size()) return text_.size();
  return std::min<size_t>(line_starts_[position.line - 1] + position.column - 1, text_.size());
}

size_t YamlText::LineStart(size_t offset) const {
  const size_t start = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
  return std::max<size_t>(start, line_starts_.front());
}

size_t YamlText::LineEnd(size_t offset) const {
  const size_t end = std::min(text_.find('\n', offset), text_.size());
  return end > offset && At(end - 1) == '\r' ? end - 1 : end;
}

size_t YamlText::SkipTrivia(size_t offset) const {
  while (absl::ascii_isspace(At(offset)) || At(offset) == '#') {
    offset = At(offset) == '#' ? LineEnd(offset) : offset + 1;
  }
  return offset;
}

bool YamlText::IsFlow(Node node) const {
  const char first = At(Offset(node.position()));
  return (node.is_sequence() && first == '[') || (node.is_mapping() && first == '{');
}

// An empty value has the position of whatever follows it.
bool YamlText::IsEmpty(Node node) const {
  if (node.kind() != NodeKind::kNull) return false;
  const absl::string_view rest = text_.substr(Offset(node.position()));
  return !absl::StartsWith(rest, "~") && !absl::StartsWithIgnoreCase(rest, "null");
}

size_t YamlText::ScalarEnd(Node node) const {
  size_t at = Offset(node.position());
  if (const char quote = At(at); quote == '\'' || quote == '"') {
    // Within single quotes a quote is doubled, and within double quotes a backslash escapes.
    for (++at; at < text_.size(); ++at) {
      if (quote == '"' ? At(at) == '\\' : At(at) == quote && At(at + 1) == quote) {
        ++at;
      } else if (At(at) == quote) {
        return at + 1;
      }
    }
    return text_.size();
  }
  if (node.kind() != NodeKind::kString) {
    while (at < text_.size() && !absl::ascii_isspace(At(at)) && !absl::StrContains(",]}", At(at))) {
      ++at;
    }
    return at;
  }
  // A plain string may be folded over lines, so only what is not white space can be counted.
  for (const char letter : node.text()) {
    if (absl::ascii_isspace(letter)) continue;
    while (absl::ascii_isspace(At(at))) ++at;
    ++at;
  }
  return std::min(at, text_.size());
}

size_t YamlText::End(Node node) const {
  if (!node.is_sequence() && !node.is_mapping()) return ScalarEnd(node);
  size_t end = node.size() == 0 ? Offset(node.position()) + 1 : ElementEnd(node, node.size() - 1);
  if (IsFlow(node)) {
    end = SkipTrivia(end);
    end = (At(end) == ',' ? SkipTrivia(end + 1) : end) + 1;
  }
  return std::min(end, text_.size());
}

size_t YamlText::ColonEnd(Member member) const {
  const size_t colon = text_.find(':', Offset(member.position()) + member.name().size());
  return colon == absl::string_view::npos ? text_.size() : colon + 1;
}

size_t YamlText::End(Member member) const {
  return IsEmpty(member.value()) ? ColonEnd(member) : End(member.value());
}

size_t YamlText::ElementStart(Node collection, size_t index) const {
  if (collection.is_mapping()) return Offset(collection.member(index).position());
  if (IsFlow(collection)) return Offset(collection.item(index).position());
  return index == 0 ? Offset(collection.position()) : SkipTrivia(ElementEnd(collection, index - 1));
}

size_t YamlText::ElementEnd(Node collection, size_t index) const {
  return collection.is_mapping() ? End(collection.member(index)) : End(collection.item(index));
}

absl::string_view YamlText::Raw(Node node) const {
  const size_t begin = Offset(node.position());
  return text_.substr(begin, End(node) - begin);
}

std::string YamlText::Flow(Node node) const {
  if (!node.has_value()) return "null";
  if (!node.is_sequence() && !node.is_mapping()) {
    const absl::string_view raw = Raw(node);
    const bool quoted = absl::StartsWith(raw, "'") || absl::StartsWith(raw, "\"");
    const auto fits = [](absl::string_view text, const char* special) {
      return text.find_first_of(special) == absl::string_view::npos;
    };
    if (quoted && fits(raw, "\n")) return std::string(raw);
    const absl::string_view plain = node.kind() == NodeKind::kString ? node.text() : raw;
    return !quoted && fits(plain, "\n,[]{}:?") ? std::string(plain) : JsonString(plain);
  }
  std::string text;
  for (size_t i = 0; i < node.size(); ++i) {
    if (i != 0) text += ", ";
    if (node.is_sequence()) {
      text += Flow(node.item(i));
      continue;
    }
    const Member member = node.member(i);
    const size_t key = Offset(member.position());
    absl::StrAppend(&text, text_.substr(key, ColonEnd(member) - key), " ", Flow(member.value()));
  }
  return node.is_sequence() ? absl::StrCat("[", text, "]") : absl::StrCat("{", text, "}");
}

std::string YamlText::CommentsAbove(Node collection, size_t index) const {
  if (index == 0 || IsFlow(collection)) return "";
  const size_t begin = LineEnd(ElementEnd(collection, index - 1));
  std::string comments;
  for (absl::string_view line :
       absl::StrSplit(text_.substr(begin, ElementStart(collection, index) - begin), '\n')) {
    line = absl::StripAsciiWhitespace(line);
    if (absl::StartsWith(line, "#")) absl::StrAppend(&comments, line, "\n");
  }
  return comments;
}

std::string YamlText::Copy(Node collection, size_t index) const {
  const size_t begin = ElementStart(collection, index);
  const size_t end = LineEnd(ElementEnd(collection, index));
  return CommentsAbove(collection, index) +
         Dedented(text_.substr(begin, end - begin), begin - LineStart(begin));
}

std::string Dedented(absl::string_view text, size_t columns) {
  std::string result;
  result.reserve(text.size());
  for (size_t end = text.find('\n'); end != absl::string_view::npos; end = text.find('\n')) {
    absl::StrAppend(&result, absl::StripSuffix(text.substr(0, end), "\r"), "\n");
    text.remove_prefix(end + 1);
    for (size_t i = 0; i < columns && absl::ConsumePrefix(&text, " ");) ++i;
  }
  return result.append(text.data(), text.size());
}

bool SameValue(Node a, Node b) {
  if (!a.has_value() || !b.has_value()) return a.has_value() == b.has_value();
  if (a.integer() || b.integer()) return a.integer() == b.integer();
  if (a.kind() != b.kind()) return false;
  if (a.kind() == NodeKind::kString) return a.text() == b.text();
  return (a.real() && a.real() == b.real()) || a.ToCanonical() == b.ToCanonical();
}

}  // namespace gemmlogic::editor
