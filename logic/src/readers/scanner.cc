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
//     StaggerU: 0      found among the lines read so far (entry_cache.h)
//   - DepthU: 32       found
//
// Seven members here need only the four entries that were read. Both shortcuts compare the bytes
// themselves, so a miss costs time and a hash collision cannot change the result.

#include "scanner.h"

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "document_builder.h"
#include "entry_cache.h"
#include "gemmlogic/internal/byte_vectors.h"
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

// Returns the end of the letters, digits and underscores at `at`, or a place before it if the text
// ends soon. Keys have dozens of them, and kernel names hundreds.
inline const char* SkipName(const char* at, const char* end) {
  for (; end - at >= 2 * kVectorSize; at += 2 * kVectorSize) {
    const auto in_name = [&](ptrdiff_t offset) {
      const auto bytes = LoadFrom<ByteVector>(at + offset);
      return MaskOf(((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10) | (bytes == '_'));
    };
    const int size = std::countr_one(in_name(0) | in_name(kVectorSize) << kVectorSize);
    if (size < 2 * kVectorSize) return at + size;
  }
  return at;
}

// Every function returns false to give up. The text ends in a line feed, so only the step to a new
// line needs to look for its end.
class Scanner {
 public:
  Scanner(absl::string_view text, const FileText* source)
      : source_(source), at_(text.data()), end_(at_ + text.size()), cache_(text.size()) {}

  std::optional<ParsedText> Scan() && {
    if (!SkipToToken() || at_ == end_) return std::nullopt;
    if (absl::StartsWith(rest(), "---") && column() == 0 && IsSeparator(at_ + 3)) {
      at_ += 3;
      if (!EndLine()) return std::nullopt;
    }
    Value root;
    if (at_ == end_ || !(AtDash() || KeySize() != 0) || !Block(-1, root) || at_ != end_) {
      if (!full_) return std::nullopt;
      return ParsedText{{{}, Fault{Fault::Kind::kSyntax, position(), builder_.WhyFull()}}};
    }
    return ParsedText{{std::move(builder_).Finish(root)}, /*regular=*/true, has_comments_};
  }

 private:
  static constexpr size_t kLongestKey = 256;
  static constexpr ptrdiff_t kBytesBetweenTrims = ptrdiff_t{8} << 20;

  absl::string_view rest() const { return {at_, static_cast<size_t>(end_ - at_)}; }
  // Columns count from 0 here. The end of the text is left of everything.
  int column() const { return at_ == end_ ? -1 : static_cast<int>(at_ - line_start_); }
  Position position() const { return {line_, static_cast<uint32_t>(at_ - line_start_) + 1}; }
  bool AtDash() const { return at_[0] == '-' && IsSeparator(at_ + 1); }
  bool AtEndOfContent() const { return IsLineEnd(at_) || at_[0] == '#'; }

  void SkipSpaces() {
    while (*at_ == ' ') ++at_;
  }

  // Goes from the start of a line, or its last spaces, past blank lines and comments.
  bool SkipToToken() {
    while (at_ != end_) {
      SkipSpaces();
      if (*at_ == '#') {
        if (at_ != line_start_ && at_[-1] != ' ') return false;
        has_comments_ = true;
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

  // Returns the size of the key that stands here, or 0 if none does.
  size_t KeySize() const {
    size_t size = SkipName(at_, end_) - at_;
    while (at_[size] != ':' && Is(at_[size], kKeyCharacter)) ++size;
    const bool is_key = at_[size] == ':' && IsSeparator(at_ + size + 1) && size <= kLongestKey &&
                        !DocumentBuilder::SpellsNull({at_, size});
    return is_key ? size : 0;
  }

  // Takes a key with its colon and the spaces after that. The result is empty if no key stands
  // here.
  absl::string_view TakeKey() {
    const absl::string_view name(at_, KeySize());
    if (name.empty()) return name;
    at_ += name.size() + 1;
    SkipSpaces();
    return name;
  }

  // Takes a node inside the block collection at column `indent`, through to the next token.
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
      if (at_ - trimmed_at_ > kBytesBetweenTrims && source_ != nullptr) {
        source_->Trim();
        trimmed_at_ = at_;
      }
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
      if (!BlockEntry(indent, members, slot)) return false;
      members.Add(slot, key);
      if (!HasRoom(members.members().size())) return false;
    }
    out = builder_.Mapping(members.members(), start);
    return column() < indent;
  }

  // Takes a member of the block mapping at column `indent`, through to the next token.
  bool BlockEntry(int indent, const MappingTwin& twin, Slot& out) {
    const Position start = position();
    const absl::string_view name(at_, KeySize());
    if (name.empty()) return false;
    const Key key = twin.KeyOf(name);
    at_ += name.size() + 1;
    EntryCache::Line line = {};
    const char* line_end = EntryCache::Describe(key, indent, depth_, at_, end_, line);
    if (const auto* seen = line_end != nullptr ? cache_.Find(line) : nullptr) {
      out = {seen, line_, key};
      at_ = line_end;
      return SkipToToken();
    }
    SkipSpaces();
    Value value;
    if (AtEndOfContent()) {
      if (!SkipToToken()) return false;
      const bool inside = column() > indent || (column() == indent && AtDash());
      if (!inside || !Block(indent, value)) return false;
      out = builder_.Member(key, name, start, value);
      return true;
    }
    if (!Inline(indent, value)) return false;
    out = builder_.Member(key, name, start, value);
    if (line_end != nullptr && line_ == start.line) cache_.Put(line, out.entry);
    return EndLine();
  }

  // Takes a scalar or flow collection, through to its last character.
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
      next = SkipName(next, end_);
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

  // Takes what tables are made of, such as 128 or 23.5, where that is all of an item. With no more
  // digits than these, a real is the quotient of two exact doubles, and so is rounded correctly.
  bool ListedNumber(Value& out) {
    constexpr ptrdiff_t kMostDigits = 15;
    const char* next = at_;
    int64_t digits = 0;
    const auto take_digit = [&] {
      if (*next < '0' || *next > '9' || next - at_ >= kMostDigits) return false;
      digits = digits * 10 + (*next++ - '0');
      return true;
    };
    while (take_digit()) {
    }
    if (next == at_) return false;
    double divisor = 1;
    const bool has_point = *next == '.';
    if (has_point) {
      for (++next; take_digit();) divisor *= 10;
    }
    if (*next != ',' && *next != ']') return false;
    out = has_point ? DocumentBuilder::Real(static_cast<double>(digits) / divisor, position())
                    : DocumentBuilder::Integer(digits, position());
    at_ = next;
    return true;
  }

  // Emitters wrap long lists even inside a plain scalar; that line break counts as a space.
  bool FlowItem(int indent, Value& out) {
    if (ListedNumber(out)) return true;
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

  // Takes all from an opening bracket through the `closing` one.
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

  const FileText* const source_;
  const char* at_;
  const char* const end_;
  const char* line_start_ = at_;
  const char* trimmed_at_ = at_;
  uint32_t line_ = 1;
  int depth_ = 0;
  bool full_ = false;
  bool has_comments_ = false;
  DocumentBuilder builder_;
  EntryCache cache_;
  std::array<MappingTwin, limits::kNesting + 1> twins_;  // By depth.
  // These belong to the sequences and flow mappings that are still open.
  std::vector<Value> items_;
  std::vector<Slot> members_;
};

}  // namespace

std::optional<ParsedText> TryScanner(absl::string_view text, const FileText* source) {
  absl::ConsumePrefix(&text, kByteOrderMark);
  for (absl::string_view end_marker : {"\n...\n", "\n...\r\n"}) {
    if (absl::EndsWith(text, end_marker)) {
      text.remove_suffix(end_marker.size() - 1);
      break;
    }
  }
  if (absl::EndsWith(text, "\n")) return Scanner(text, source).Scan();
  if (absl::EndsWith(text, "\r")) return std::nullopt;
  return Scanner(std::string(text) + '\n', nullptr).Scan();
}

}  // namespace gemmlogic
