// Nothing marks the start of a key in YAML, so the tokenizer notes each token that could be one. If
// a colon follows on the same line, it puts a kKey before that token, and opens a mapping if the
// key is indented further than the block around it. A token at the very indentation of its block
// has to become a key, which is how a stray line is found.
//
//   a: 1     kOpenBlockMapping kKey kScalar kColon kScalar
//   b:       kKey kScalar kColon
//     - 2    kOpenBlockList kDash kScalar
//   oops     kCloseBlock kScalar, and then a refusal, since no colon follows
//
// Where a key could start, blanks are indentation, and a tab is refused.

#include "syntax/tokens.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace gemmlogic::lint {
namespace {

constexpr absl::string_view kMisplacedTab = "a tab stands where only spaces may";

// Each step returns false once the text is refused.
class Tokenizer {
 public:
  using enum Token::Kind;

  Tokenizer(absl::string_view text, std::vector<Token>& tokens) : text_(text), tokens_(tokens) {}

  std::optional<Refusal> Run() && {
    while (SkipToToken() && at_ < text_.size()) {
      CloseBlocks(column());
      if (!Next()) break;
    }
    if (!refusal_ && DropKey(keys_.back())) {
      CloseBlocks(-1);
      Emit(kEnd);
    }
    return refusal_;
  }

 private:
  // A token that becomes a key if a colon follows it.
  struct PossibleKey {
    bool open = false;
    bool required = false;
    size_t token = 0;
    size_t offset = 0;
  };

  char Peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool AtOneOf(absl::string_view letters, size_t ahead = 0) const {
    return absl::StrContains(letters, Peek(ahead));
  }
  bool AtLineEnd() const { return Peek() == '\0' || AtOneOf("\r\n"); }
  bool AtGap(size_t ahead = 0) const { return static_cast<unsigned char>(Peek(ahead)) <= ' '; }
  bool AtMarker() const {
    const absl::string_view start = text_.substr(at_, 3);
    return column() == 0 && (start == "---" || start == "...") && AtGap(3);
  }
  bool AtDirective() const {
    const absl::string_view rest = text_.substr(at_);
    return tokens_.empty() && column() == 0 &&
           (absl::StartsWith(rest, "%YAML 1.") || absl::StartsWith(rest, "%TAG !")) &&
           absl::StrContains(rest, "\n---");
  }
  ptrdiff_t column() const { return static_cast<ptrdiff_t>(at_ - line_start_); }
  bool in_flow() const { return keys_.size() > 1; }

  void Advance() {
    if (text_[at_++] == '\n') line_start_ = at_;
  }
  void SkipLine() {
    while (!AtLineEnd()) ++at_;
  }
  void Emit(Token::Kind kind) { tokens_.push_back({kind, static_cast<uint32_t>(at_)}); }
  bool Refuse(size_t offset, absl::string_view reason) {
    refusal_ = {offset, reason};
    return false;
  }

  bool SkipToToken() {
    constexpr size_t kLongestKey = 1024;
    for (;; Advance()) {
      while (Peek() == ' ' || (Peek() == '\t' && (in_flow() || !key_allowed_))) ++at_;
      if (Peek() == '#') SkipLine();
      if (!AtOneOf("\r\n")) break;
      key_allowed_ |= !in_flow();
    }
    return std::ranges::all_of(keys_, [&](PossibleKey& key) {
      return (key.offset >= line_start_ && at_ - key.offset <= kLongestKey) || DropKey(key);
    });
  }

  bool DropKey(PossibleKey& key) {
    const bool was_open = std::exchange(key.open, false);
    return !was_open || !key.required ||
           Refuse(key.offset, "this line has no colon, and is not part of a value");
  }

  // Emits a token that may be a key or its start.
  bool EmitNode(Token::Kind kind) {
    if (key_allowed_) {
      if (!DropKey(keys_.back())) return false;
      keys_.back() = {true, !in_flow() && indents_.back() == column(), tokens_.size(), at_};
    }
    Emit(kind);
    key_allowed_ = false;
    return true;
  }

  // Emits a token of `size` bytes that is no part of a key.
  bool EmitSign(Token::Kind kind, bool key_may_follow, size_t size = 1) {
    if (!DropKey(keys_.back())) return false;
    Emit(kind);
    at_ += size;
    key_allowed_ = key_may_follow;
    return true;
  }

  void OpenBlock(Token::Kind kind, size_t token, size_t offset) {
    const auto indent = static_cast<ptrdiff_t>(offset - line_start_);
    if (in_flow() || indent <= indents_.back()) return;
    indents_.push_back(indent);
    tokens_.insert(tokens_.begin() + static_cast<ptrdiff_t>(token),
                   {kind, static_cast<uint32_t>(offset)});
  }

  void CloseBlocks(ptrdiff_t indent) {
    for (; !in_flow() && indents_.back() > indent; indents_.pop_back()) Emit(kCloseBlock);
  }

  // Emits a dash, a question mark or a colon without a key, each of which may start a block.
  bool StartItem(Token::Kind kind, Token::Kind block) {
    if (!in_flow() && !key_allowed_) return Refuse(at_, "no list item or mapping can start here");
    OpenBlock(block, tokens_.size(), at_);
    return EmitSign(kind, kind == kDash || !in_flow());
  }

  bool Colon() {
    PossibleKey& key = keys_.back();
    if (!std::exchange(key.open, false)) return StartItem(kColon, kOpenBlockMapping);
    tokens_.insert(tokens_.begin() + static_cast<ptrdiff_t>(key.token),
                   {kKey, static_cast<uint32_t>(key.offset)});
    OpenBlock(kOpenBlockMapping, key.token, key.offset);
    return EmitSign(kColon, false);
  }

  bool Next() {
    const char letter = Peek();
    if (AtDirective()) {
      SkipLine();
      return true;
    }
    if (AtMarker()) {
      CloseBlocks(-1);
      return EmitSign(letter == '-' ? kDocumentStart : kDocumentEnd, false, 3);
    }
    if (AtOneOf("[{")) {
      if (!EmitNode(letter == '[' ? kOpenList : kOpenMapping)) return false;
      ++at_;
      keys_.emplace_back();
      key_allowed_ = true;
      return true;
    }
    if (AtOneOf("]}")) {
      if (!EmitSign(letter == ']' ? kCloseList : kCloseMapping, false)) return false;
      if (in_flow()) keys_.pop_back();
      return true;
    }
    if (letter == ',') return EmitSign(kComma, true);
    if (letter == '-' && AtGap(1)) return StartItem(kDash, kOpenBlockList);
    if (letter == '?' && (in_flow() || AtGap(1))) return StartItem(kKey, kOpenBlockMapping);
    if (letter == ':' && (in_flow() || AtGap(1))) return Colon();
    if (AtOneOf("*&")) return EmitNode(letter == '*' ? kAlias : kAnchor) && SkipAnchor();
    if (letter == '!') return EmitNode(kTag) && SkipTag();
    if (AtOneOf("|>") && !in_flow()) return EmitSign(kScalar, true) && SkipBlockScalar();
    if (AtOneOf("'\"")) return EmitNode(kScalar) && SkipQuoted();
    if (letter == '\t') return Refuse(at_, kMisplacedTab);
    if (AtOneOf("|>%@`")) return Refuse(at_, "no value can start with this character");
    return EmitNode(kScalar) && SkipPlain();
  }

  bool SkipAnchor() {
    const size_t start = at_++;
    while (absl::ascii_isalnum(Peek()) || AtOneOf("_-")) ++at_;
    return (at_ > start + 1 && (AtGap() || AtOneOf("?:,]}%@`"))) ||
           Refuse(start, "this is no name of an anchor");
  }

  bool SkipTag() {
    const size_t start = at_++;
    const bool verbatim = Peek() == '<';
    if (verbatim) ++at_;
    while (absl::ascii_isalnum(Peek()) || AtOneOf("_-;/?:@&=+$.%!~*'()") ||
           (verbatim && AtOneOf(",[]")))
      ++at_;
    if (verbatim && Peek() == '>') ++at_;
    return AtGap() || (in_flow() && Peek() == ',') || Refuse(start, "this is no tag");
  }

  bool SkipQuoted() {
    const size_t start = at_;
    const char quote = text_[at_++];
    for (; at_ < text_.size() && !AtMarker(); Advance()) {
      if (Peek() == quote) {
        ++at_;
        if (quote == '"' || Peek() != quote) return true;
      } else if (Peek() == '\\' && quote == '"') {
        ++at_;
        if (!AtOneOf("0abt\tnvfre \"/\\N_LPxuU\r\n")) return Refuse(at_ - 1, "this is no escape");
      }
    }
    return Refuse(start, "this quote is not closed");
  }

  // The scalar takes in the lines that are indented as far as its first, or as its header says.
  bool SkipBlockScalar() {
    ptrdiff_t indent = 0;
    for (; AtOneOf("+-123456789"); ++at_) {
      if (!AtOneOf("+-")) indent = std::max<ptrdiff_t>(indents_.back(), 0) + (Peek() - '0');
    }
    while (AtOneOf(" \t")) ++at_;
    if (Peek() == '#') SkipLine();
    if (!AtLineEnd()) return Refuse(at_, "text follows the sign of a block scalar");
    while (AtOneOf("\r\n")) {
      Advance();
      while (Peek() == ' ' && (indent == 0 || column() < indent)) ++at_;
      if (Peek() == '\t' && (indent == 0 || column() < indent)) return Refuse(at_, kMisplacedTab);
      if (AtLineEnd()) continue;
      if (indent == 0) indent = std::max({column(), indents_.back() + 1, ptrdiff_t{1}});
      if (column() >= indent) SkipLine();
    }
    return true;
  }

  // The scalar goes on over the lines that are indented further than its block.
  bool SkipPlain() {
    while (!AtMarker() && Peek() != '#') {
      for (; !AtGap(); ++at_) {
        if (in_flow() && Peek() == ':' && AtOneOf(",?[]{}", 1))
          return Refuse(at_, "a space has to follow this colon");
        if ((Peek() == ':' && AtGap(1)) || (in_flow() && AtOneOf(",[]{}"))) return true;
        key_allowed_ = false;
      }
      for (; AtOneOf(" \t\r\n"); Advance()) {
        if (Peek() == '\t' && key_allowed_ && column() <= indents_.back())
          return Refuse(at_, kMisplacedTab);
        key_allowed_ |= Peek() == '\n';
      }
      if (at_ == text_.size() || (!in_flow() && column() <= indents_.back())) break;
    }
    return true;
  }

  absl::string_view text_;
  std::vector<Token>& tokens_;
  size_t at_ = 0;
  size_t line_start_ = 0;
  bool key_allowed_ = true;
  // These are the columns of the blocks that are open.
  std::vector<ptrdiff_t> indents_ = {-1};
  // There is one for the block, and one for each flow collection that is open.
  std::vector<PossibleKey> keys_ = {PossibleKey()};
  std::optional<Refusal> refusal_;
};

}  // namespace

std::optional<Refusal> Tokenize(absl::string_view text, std::vector<Token>& tokens) {
  return Tokenizer(text, tokens).Run();
}

}  // namespace gemmlogic::lint
