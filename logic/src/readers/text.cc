#include "gemmlogic/internal/text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "nlohmann/json.hpp"

namespace gemmlogic {

std::string JsonString(absl::string_view text) {
  return nlohmann::json(std::string(text))
      .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string AsUtf8(absl::string_view text) {
  if (std::ranges::all_of(text, absl::ascii_isascii)) return std::string(text);
  return nlohmann::json::parse(JsonString(text)).get<std::string>();
}

std::string Printable(absl::string_view text, absl::string_view also) {
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (also.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string printable = AsUtf8(text);
  for (char& letter : printable) {
    if (letter == '\t') letter = ' ';
    if (absl::ascii_iscntrl(letter) || absl::StrContains(also, letter)) letter = '?';
  }
  // The controls from U+0080 to U+009F take two bytes.
  for (size_t at = printable.find('\xc2'); at != std::string::npos;
       at = printable.find('\xc2', at + 1)) {
    if (static_cast<unsigned char>(printable[at + 1]) < 0xa0) printable.replace(at, 2, "?");
  }
  return printable;
}

std::string PrintableLine(absl::string_view text) {
  const std::string line = Printable(text);
  // Blanks of any script may stand before a command.
  const auto first = std::ranges::find_if(line, absl::ascii_isgraph);
  return absl::StartsWith(line.substr(first - line.begin(), 2), "::") ? "./" + line : line;
}

std::string Quoted(absl::string_view text) {
  constexpr size_t kLongest = 100;
  return absl::StrCat("'", absl::CHexEscape(text.substr(0, kLongest)),
                      text.size() > kLongest ? "...'" : "'");
}

std::string Grouped(uint64_t count) {
  if (count < 1000) return absl::StrCat(count);
  return absl::StrCat(Grouped(count / 1000), ",", absl::Dec(count % 1000, absl::kZeroPad3));
}

std::string Counted(uint64_t count, absl::string_view noun, Digits digits) {
  return absl::StrCat(digits == Digits::kGrouped ? Grouped(count) : absl::StrCat(count), " ", noun,
                      count == 1 ? "" : "s");
}

}  // namespace gemmlogic
