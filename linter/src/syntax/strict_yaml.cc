// The build can stop at three stages, and each has its check here: at a character, at a token
// (tokens.cc), or at the order of the tokens.
//
//   "# caf\xe9"   has a byte that is not UTF-8
//   "-\ta"        has a tab where a token should start
//   "a: [1] 2"    has a scalar where a key should come
//
// The scanner behind ScanYaml() takes nothing but printable ASCII outside comments, and only tokens
// and orders that libyaml takes too. So of nearly every file only the comments need a look.

#include "syntax/strict_yaml.h"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/yaml.h"
#include "syntax/tokens.h"

namespace gemmlogic::lint {
namespace {

// Returns why the character at the start of `text`, which is not printable ASCII, is refused, or an
// empty string if it is not. It sets `size` to the character's.
absl::string_view WhyRefused(absl::string_view text, size_t& size) {
  constexpr absl::string_view kControl = "a control character";
  const auto first = static_cast<unsigned char>(text[0]);
  size = first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  const absl::string_view letter = text.substr(0, size);
  if (first < 0x80) return absl::StrContains("\t\r\n", text[0]) ? "" : kControl;
  if (AsUtf8(letter) != letter) return "a byte that is not UTF-8";
  if (letter == "\u0085" || letter == "\u2028" || letter == "\u2029")
    return "a line break other than LF or CRLF";
  return letter < "\u00a0" || letter == "\xef\xbf\xbe" || letter == "\xef\xbf\xbf" ? kControl : "";
}

std::optional<Refusal> CheckCharacters(absl::string_view text, size_t start, size_t end) {
  for (size_t at = start; at < end;) {
    size_t size = 1;
    if (text[at] < ' ' || text[at] > '~') {
      const absl::string_view reason = WhyRefused(text.substr(at), size);
      if (!reason.empty()) return Refusal{at, reason};
    }
    at += size;
  }
  return std::nullopt;
}

// Each step returns false at the first token that does not fit, and stays there.
class Grammar {
 public:
  using enum Token::Kind;

  explicit Grammar(const std::vector<Token>& tokens) : next_(tokens.data()) {}

  std::optional<Refusal> Check() && {
    Take(kDocumentStart);
    if (At({kDocumentStart, kDocumentEnd, kEnd}) || Value(/*after_key=*/false, 0)) {
      while (Take(kDocumentEnd)) {
      }
      if (At({kEnd})) return std::nullopt;
    }
    return Refusal{next_->offset, At({kDocumentStart}) ? "a second document"
                                                       : "this does not fit what stands before it"};
  }

 private:
  bool At(std::initializer_list<Token::Kind> kinds) const {
    return std::ranges::count(kinds, next_->kind) != 0;
  }
  bool Take(Token::Kind kind) {
    const bool found = next_->kind == kind;
    if (found) ++next_;
    return found;
  }

  // In a block mapping, a list need not be indented.
  bool Value(bool after_key, int depth) {
    if (depth > 2 * limits::kNesting) return false;
    if (Take(kAlias)) return true;
    const Token* start = next_;
    if (Take(kAnchor)) {
      Take(kTag);
    } else if (Take(kTag)) {
      Take(kAnchor);
    }
    if (after_key && At({kDash})) return Dashes({kDash, kKey, kColon, kCloseBlock}, depth);
    if (Take(kOpenBlockList)) return Dashes({kDash, kCloseBlock}, depth) && Take(kCloseBlock);
    if (Take(kOpenBlockMapping)) {
      while (Take(kKey)) {
        if (!Pair(/*in_block=*/true, {kKey, kColon, kCloseBlock}, depth)) return false;
      }
      return Take(kCloseBlock);
    }
    if (Take(kOpenList)) return Flow(kCloseList, depth);
    if (Take(kOpenMapping)) return Flow(kCloseMapping, depth);
    return Take(kScalar) || next_ != start;
  }

  // Here and below, a value is empty if one of `ends` stands in its place.
  bool Dashes(std::initializer_list<Token::Kind> ends, int depth) {
    while (Take(kDash)) {
      if (!At(ends) && !Value(/*after_key=*/false, depth + 1)) return false;
    }
    return true;
  }

  bool Pair(bool in_block, std::initializer_list<Token::Kind> ends, int depth) {
    if (!At(ends) && !Value(in_block, depth + 1)) return false;
    return !Take(kColon) || At(ends) || Value(in_block, depth + 1);
  }

  bool Flow(Token::Kind closing, int depth) {
    while (!Take(closing)) {
      const bool fits = Take(kKey) ? Pair(/*in_block=*/false, {kColon, kComma, closing}, depth)
                                   : Value(/*after_key=*/false, depth + 1);
      if (!fits || !(Take(kComma) || At({closing}))) return false;
    }
    return true;
  }

  const Token* next_;
};

std::optional<Fault> FaultOf(absl::string_view text, const std::optional<Refusal>& refusal) {
  if (!refusal) return std::nullopt;
  const absl::string_view before = text.substr(0, refusal->offset);
  const Position position = {static_cast<uint32_t>(std::ranges::count(before, '\n')) + 1,
                             static_cast<uint32_t>(before.size() - before.rfind('\n'))};
  return Fault{Fault::Kind::kSyntax, position,
               absl::StrCat("upstream's build stops here: ", refusal->reason)};
}

}  // namespace

std::optional<Fault> StrictFault(absl::string_view text) {
  absl::ConsumePrefix(&text, kByteOrderMark);
  std::vector<Token> tokens;
  std::optional<Refusal> refusal = CheckCharacters(text, 0, text.size());
  if (!refusal) refusal = Tokenize(text, tokens);
  if (!refusal) refusal = Grammar(tokens).Check();
  return FaultOf(text, refusal);
}

std::optional<Fault> StrictFaultOfRegularYaml(absl::string_view text) {
  absl::ConsumePrefix(&text, kByteOrderMark);
  std::optional<Refusal> refusal;
  for (size_t start = text.find('#'); start != absl::string_view::npos && !refusal;) {
    const size_t end = std::min(text.find('\n', start), text.size());
    refusal = CheckCharacters(text, start, end);
    start = text.find('#', end);
  }
  return FaultOf(text, refusal);
}

}  // namespace gemmlogic::lint
