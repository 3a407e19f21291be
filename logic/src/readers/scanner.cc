// The fast path of ParseYaml(). It reads the regular YAML that Tensile's tools write: block and
// flow collections, simple keys, plain and simply quoted scalars, and comments. At anything else,
// such as an anchor, an escape or a syntax error, it gives up and the whole file goes to yaml-cpp,
// which alone judges what is valid. So the scanner only has to be right about the text that it
// accepts.
//
// It descends recursively, with a function for each kind of node. Its speed comes from reading
// little, because the solutions of a file repeat each other. BlockMapping() tries three ways to get
// a member, the cheapest first:
//
//   - DepthU: 32       read by BlockEntry()
//     LdsPadA: 4       read
//     StaggerU: 0      read
//   - DepthU: 64       read
//     LdsPadA: 4       taken over from the mapping before (mapping_twin.h)
//     StaggerU: 0      found among the entries read so far (entry_cache.h)
//   - DepthU: 32       found
//
// Seven members here need only the four entries that were read. Both shortcuts compare the bytes
// themselves, so a miss costs time and a hash collision cannot change the result.

#include "scanner.h"

#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "document_builder.h"
#include "entry_cache.h"
#include "gemmlogic/logic/limits.h"
#include "mapping_twin.h"

namespace gemmlogic {
namespace {

using document_internal::Slot;
using document_internal::Value;

enum CharacterClass : uint8_t { kKeyCharacter = 1, kPlainCharacter = 2 };

constexpr auto kClasses = [] {
  std::array<uint8_t, 256> classes = {};
  for (int c = 0; c < 128; ++c) {
    const int lower = c | 0x20;
    if ((c >= '0' && c <= '9') || (lower >= 'a' && lower <= 'z') || c == '_' || c == '.') {
      classes[c] = kKeyCharacter | kPlainCharacter;
    }
  }
  for (unsigned char c : {'-', '+', '=', '/', '~', '(', ')'}) classes[c] = kPlainCharacter;
  return classes;
}();

bool Is(char c, CharacterClass wanted) {
  return (kClasses[static_cast<unsigned char>(c)] & wanted) != 0;
}
bool IsLineEnd(const char* at) { return at[0] == '\n' || (at[0] == '\r' && at[1] == '\n'); }
bool IsSeparator(const char* at) { return at[0] == ' ' || IsLineEnd(at); }
bool StartsPlain(const char* at) {
  return Is(at[0], kPlainCharacter) && (at[0] != '-' || Is(at[1], kPlainCharacter));
}

// Past whole blocks of letters, digits and underscores. Kernel names have hundreds.
const char* SkipLongName(const char* at, const char* end) {
  using Bytes = uint8_t __attribute__((vector_size(16)));
  for (Bytes bytes; end - at >= 16; at += 16) {
    std::memcpy(&bytes, at, sizeof(bytes));
    const auto in_name = ((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10) | (bytes == '_');
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(in_name);
    if ((halves[0] & halves[1]) != UINT64_MAX) break;
  }
  return at;
}

// Every function returns false to give up. The text ends in a line feed, so only the step to a new
// line needs to look for its end.
class Scanner {
 public:
  explicit Scanner(absl::string_view text)
      : at_(text.data()), end_(at_ + text.size()), line_start_(at_), cache_(text.size()) {}

  std::optional<ParsedYaml> Scan() && {
    if (!SkipToToken() || at_ == end_) return std::nullopt;
    if (absl::StartsWith(rest(), "---") && column() == 0 && IsSeparator(at_ + 3)) {
      at_ += 3;
      if (!EndLine()) return std::nullopt;
    }
    Value root;
    if (at_ == end_ || !(AtDash() || KeySize() != 0) || !Block(-1, root) || at_ != end_) {
      if (!full_) return std::nullopt;
      return ParsedYaml{{}, Fault{Fault::Kind::kSyntax, position(), builder_.WhyFull()}};
    }
    return ParsedYaml{std::move(builder_).Finish(root)};
  }

 private:
  static constexpr size_t kLongestKey = 256;

  absl::string_view rest() const { return {at_, static_cast<size_t>(end_ - at_)}; }
  // Counted from 0. The end of the text is left of everything.
  int column() const { return at_ == end_ ? -1 : static_cast<int>(at_ - line_start_); }
  Position position() const { return {line_, static_cast<uint32_t>(at_ - line_start_) + 1}; }
  bool AtDash() const { return at_[0] == '-' && IsSeparator(at_ + 1); }
  bool AtEndOfContent() const { return IsLineEnd(at_) || at_[0] == '#'; }

  void SkipSpaces() {
    while (*at_ == ' ') ++at_;
  }

  // From the start of a line, or its last spaces, past blank lines and comments.
  bool SkipToToken() {
    while (at_ != end_) {
      SkipSpaces();
      if (*at_ == '#') {
        if (at_ != line_start_ && at_[-1] != ' ') return false;
        while (static_cast<unsigned char>(*at_) >= ' ' || *at_ == '\t') ++at_;
        if (!IsLineEnd(at_)) return false;
      }
      if (static_cast<uint64_t>(at_ - line_start_) > limits::kLineBytes) return false;
      if (!IsLineEnd(at_)) break;
      at_ += *at_ == '\r' ? 2 : 1;
      line_start_ = at_;
      ++line_;
    }
    return true;
  }

  bool EndLine() {
    SkipSpaces();
    return AtEndOfContent() && SkipToToken();
  }

  // Of the key that stands here, or 0.
  size_t KeySize() const {
    size_t size = 0;
    while (Is(at_[size], kKeyCharacter)) ++size;
    const bool is_key = at_[size] == ':' && IsSeparator(at_ + size + 1) && size <= kLongestKey &&
                        !DocumentBuilder::SpellsNull({at_, size});
    return is_key ? size : 0;
  }

  // Through the colon and the spaces after it. Empty if no key stands here.
  absl::string_view TakeKey() {
    const absl::string_view name(at_, KeySize());
    if (name.empty()) return name;
    at_ += name.size() + 1;
    SkipSpaces();
    return name;
  }

  // A node inside the block collection at column `indent`, through to the next token.
  bool Block(int indent, Value& out) {
    if (AtDash()) return Nested(&Scanner::BlockSequence, indent, out);
    if (KeySize() != 0) return Nested(&Scanner::BlockMapping, indent, out);
    return Inline(indent, out) && EndLine();
  }

  bool Nested(bool (Scanner::*collection)(int, Value&), int indent, Value& out) {
    if (++depth_ > limits::kNesting || !(this->*collection)(indent, out)) return false;
    --depth_;
    return true;
  }

  bool BlockSequence(int /*indent*/, Value& out) {
    const Position start = position();
    const int indent = column();
    const size_t first = items_.size();
    while (column() == indent && AtDash()) {
      ++at_;
      Value item;
      if (!SkipToToken() || column() <= indent || !Block(indent, item) || !Push(item)) return false;
    }
    out = PopSequence(first, start);
    return column() <= indent;
  }

  bool BlockMapping(int /*indent*/, Value& out) {
    const Position start = position();
    const int indent = column();
    MappingTwin& members = twins_[depth_];
    members.Begin(indent);
    while (column() == indent) {
      members.TakeRun(at_, end_, line_);
      line_start_ = at_ - indent;
      const char* key = at_;
      Slot slot;
      if (!KnownOrNewEntry(indent, slot)) return false;
      members.Add(slot, key);
      if (!HasRoom(members.members().size())) return false;
    }
    out = builder_.Mapping(members.members(), start);
    return column() < indent;
  }

  bool KnownOrNewEntry(int indent, Slot& out) {
    const size_t bucket = cache_.BucketOf(rest(), indent);
    if (EntryCache::Item& seen = cache_.at(bucket); seen.Starts(rest(), indent, depth_)) {
      seen.text = {at_, seen.text.size()};  // The latest copy is likeliest to be in the cache.
      out = {seen.slot.entry, line_, seen.slot.key};
      at_ += seen.text.size() - 1;
      line_ += seen.lines;
      line_start_ = at_ - seen.next_column;
      return true;
    }
    const char* key = at_;
    if (!BlockEntry(indent, out)) return false;
    if (at_ != end_) {
      cache_.Put(bucket, {{key, static_cast<size_t>(at_ + 1 - key)},
                          indent,
                          depth_,
                          line_ - out.line,
                          column(),
                          out});
    }
    return true;
  }

  bool BlockEntry(int indent, Slot& out) {
    const Position start = position();
    const absl::string_view name = TakeKey();
    if (name.empty()) return false;
    Value value;
    if (AtEndOfContent()) {
      if (!SkipToToken()) return false;
      const bool inside = column() > indent || (column() == indent && AtDash());
      if (!inside || !Block(indent, value)) return false;
    } else if (!Inline(indent, value) || !EndLine()) {
      return false;
    }
    out = builder_.Member(name, start, value);
    return true;
  }

  // A scalar or flow collection, through to its last character.
  bool Inline(int indent, Value& out) {
    if (*at_ == '[') return Nested(&Scanner::FlowSequence, indent, out);
    if (*at_ == '{') return Nested(&Scanner::FlowMapping, indent, out);
    if (*at_ == '\'' || *at_ == '"') return Quoted(out);
    if (!StartsPlain(at_)) return false;
    const Position start = position();
    out = builder_.Scalar(PlainWords(), /*quoted=*/false, start);
    return true;
  }

  absl::string_view PlainWords() {
    const char* first = at_;
    for (const char* next = at_; StartsPlain(next);) {
      next = SkipLongName(next, end_);
      while (Is(*next, kPlainCharacter)) ++next;
      at_ = next;
      while (*next == ' ') ++next;
    }
    return {first, static_cast<size_t>(at_ - first)};
  }

  bool Quoted(Value& out) {
    const Position start = position();
    const char quote = *at_++;
    const char* first = at_;
    for (; *at_ != quote; ++at_) {
      if (*at_ < ' ' || *at_ > '~' || *at_ == '\\') return false;
    }
    out = builder_.Scalar({first, static_cast<size_t>(at_++ - first)}, /*quoted=*/true, start);
    return true;
  }

  bool SkipInFlow(int indent) {
    SkipSpaces();
    return !AtEndOfContent() || (SkipToToken() && column() > indent);
  }

  // A shortcut for what tables are made of.
  bool ListedInteger(Value& out) {
    constexpr ptrdiff_t kMostDigits = 18;
    const char* next = at_;
    int64_t value = 0;
    while (*next >= '0' && *next <= '9' && next - at_ < kMostDigits)
      value = value * 10 + (*next++ - '0');
    if (next == at_ || (*next != ',' && *next != ']')) return false;
    out = DocumentBuilder::Integer(value, position());
    at_ = next;
    return true;
  }

  // Emitters wrap long lists even inside a plain scalar; that line break counts as a space.
  bool FlowItem(int indent, Value& out) {
    if (ListedInteger(out)) return true;
    if (!StartsPlain(at_)) return Inline(indent, out) && SkipInFlow(indent);
    const Position start = position();
    const absl::string_view words = PlainWords();
    SkipSpaces();
    const bool may_continue = IsLineEnd(at_);
    if (!SkipInFlow(indent)) return false;
    if (may_continue && line_ == start.line + 1 && StartsPlain(at_)) {
      const std::string folded = std::string(words) + ' ' + std::string(PlainWords());
      out = builder_.Scalar(folded, /*quoted=*/false, start);
      return SkipInFlow(indent);
    }
    out = builder_.Scalar(words, /*quoted=*/false, start);
    return true;
  }

  // From an opening bracket through the `closing` one.
  template <typename Element>
  bool FlowElements(int indent, char closing, Element element) {
    for (bool first = true;; first = false) {
      ++at_;
      if (!SkipInFlow(indent)) return false;
      if (!(first && *at_ == closing) && !element()) return false;
      if (*at_ != ',') return *at_++ == closing;
    }
  }

  bool FlowSequence(int indent, Value& out) {
    const Position start = position();
    const size_t first = items_.size();
    const auto element = [&] {
      Value item;
      return FlowItem(indent, item) && Push(item);
    };
    if (!FlowElements(indent, ']', element)) return false;
    out = PopSequence(first, start);
    return true;
  }

  bool FlowMapping(int indent, Value& out) {
    const Position start = position();
    const size_t first = members_.size();
    const auto element = [&] {
      const Position key_start = position();
      const absl::string_view name = TakeKey();
      Value value;
      if (name.empty() || !FlowItem(indent, value)) return false;
      members_.push_back(builder_.Member(name, key_start, value));
      return HasRoom(members_.size());
    };
    if (!FlowElements(indent, '}', element)) return false;
    out = builder_.Mapping(absl::MakeSpan(members_).subspan(first), start);
    members_.resize(first);
    return true;
  }

  bool HasRoom(size_t items) {
    full_ = builder_.full(items);
    return !full_;
  }

  bool Push(Value item) {
    items_.push_back(item);
    return HasRoom(items_.size());
  }

  Value PopSequence(size_t first, Position start) {
    const Value sequence = builder_.Sequence(absl::MakeSpan(items_).subspan(first), start);
    items_.resize(first);
    return sequence;
  }

  const char* at_;
  const char* const end_;
  const char* line_start_;
  uint32_t line_ = 1;
  int depth_ = 0;
  bool full_ = false;
  DocumentBuilder builder_;
  EntryCache cache_;
  std::array<MappingTwin, limits::kNesting + 1> twins_;  // By depth.
  // Those of the sequences and flow mappings that are still open.
  std::vector<Value> items_;
  std::vector<Slot> members_;
};

}  // namespace

std::optional<ParsedYaml> TryScanner(absl::string_view text) {
  absl::ConsumePrefix(&text, kByteOrderMark);
  for (absl::string_view end_marker : {"\n...\n", "\n...\r\n"}) {
    if (absl::EndsWith(text, end_marker)) {
      text.remove_suffix(end_marker.size() - 1);
      break;
    }
  }
  if (absl::EndsWith(text, "\n")) return Scanner(text).Scan();
  if (absl::EndsWith(text, "\r")) return std::nullopt;
  return Scanner(std::string(text) + '\n').Scan();
}

}  // namespace gemmlogic
