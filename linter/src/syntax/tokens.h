// Cuts YAML into tokens, as strictly as libyaml does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::lint {

// A token is one step of YAML's grammar. Indentation has become tokens that open and close blocks.
struct Token {
  enum class Kind : uint8_t {
    kEnd,
    kDocumentStart,
    kDocumentEnd,
    kOpenBlockList,
    kOpenBlockMapping,
    kCloseBlock,
    kOpenList,
    kCloseList,
    kOpenMapping,
    kCloseMapping,
    kDash,
    kComma,
    kKey,
    kColon,
    kAlias,
    kAnchor,
    kTag,
    kScalar,
  };

  Kind kind;
  uint32_t offset;
};

// A refusal says what is wrong at an offset of a text. The reason is a constant.
struct Refusal {
  size_t offset;
  absl::string_view reason;
};

// Adds the tokens of `text` to `tokens`, the last of them kEnd, or returns why it cannot. The text
// must be UTF-8 without a byte order mark or a control character, and its lines end in LF or CRLF.
std::optional<Refusal> Tokenize(absl::string_view text, std::vector<Token>& tokens);

}  // namespace gemmlogic::lint
