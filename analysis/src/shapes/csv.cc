#include "shapes/csv.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "shapes/field_values.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kNoBreakSpace = "\xC2\xA0";
constexpr absl::string_view kNarrowNoBreakSpace = "\xE2\x80\xAF";
constexpr absl::string_view kApostrophe = "\xE2\x80\x99";

absl::string_view Trimmed(absl::string_view cell) {
  cell = absl::StripAsciiWhitespace(cell);
  return absl::StripSuffix(absl::StripPrefix(cell, kNoBreakSpace), kNoBreakSpace);
}

// The quote that closes the one at `open`.
size_t ClosingQuote(absl::string_view text, size_t open) {
  size_t quote = text.find('"', open + 1);
  while (quote != absl::string_view::npos && text.substr(quote, 2) == "\"\"")
    quote = text.find('"', quote + 2);
  return quote;
}

// "1.2288E+04" has all its digits. "1.23E+04" may have been rounded for display.
absl::StatusOr<std::string> WithoutExponent(absl::string_view cell, size_t e) {
  const std::string digits = absl::StrReplaceAll(cell.substr(0, e), {{".", ""}, {",", ""}});
  const size_t point = std::min(cell.find_first_of(".,"), e);
  uint32_t exponent = 0;
  if (!IsDigits(digits) || !absl::SimpleAtoi(cell.substr(e + 1), &exponent))
    return std::string(cell);
  const size_t whole = point + exponent;
  if (whole > digits.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(cell), " may be rounded; save the file with every digit"));
  }
  return digits.find_first_not_of('0', whole) == absl::string_view::npos ? digits.substr(0, whole)
                                                                         : std::string(cell);
}

}  // namespace

bool IsDigits(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return absl::ascii_isdigit(c); });
}

std::optional<std::vector<absl::string_view>> SplitCells(absl::string_view record, char delimiter) {
  std::vector<absl::string_view> cells;
  cells.reserve(std::ranges::count(record, delimiter) + 1);
  for (size_t start = 0; start <= record.size();) {
    const size_t first = record.find_first_not_of(' ', start);
    const bool quoted = first != absl::string_view::npos && record[first] == '"';
    const size_t close = quoted ? ClosingQuote(record, first) : start;
    if (close == absl::string_view::npos) return std::nullopt;
    const size_t end = std::min(record.find(delimiter, close), record.size());
    const absl::string_view cell = Trimmed(record.substr(start, end - start));
    const bool only_quoted = quoted && cell.size() == close - first + 1;
    cells.push_back(only_quoted ? Trimmed(cell.substr(1, cell.size() - 2)) : cell);
    start = end + 1;
  }
  return cells;
}

absl::StatusOr<std::string> PlainInteger(absl::string_view cell, char delimiter) {
  if (IsDigits(cell)) return std::string(cell);
  if (const size_t e = cell.find_first_of("eE"); e != absl::string_view::npos)
    return WithoutExponent(cell, e);
  const std::string text = absl::StrReplaceAll(
      cell, {{kNoBreakSpace, " "}, {kNarrowNoBreakSpace, " "}, {kApostrophe, " "}, {"'", " "}});
  std::vector<absl::string_view> groups = absl::StrSplit(text, absl::ByAnyChar(",. "));
  if (!std::all_of(groups.begin(), groups.end(), IsDigits)) return std::string(cell);

  const absl::string_view last = groups.back();
  const char first_mark = text[groups.front().size()];
  const char last_mark = text[text.size() - last.size() - 1];
  const bool could_lead = groups.front().size() <= 3 && groups.front()[0] != '0';
  if (last_mark != ' ' && last.find_first_not_of('0') == absl::string_view::npos) {
    const bool could_be_thousands = last.size() == 3 && could_lead && last_mark == first_mark;
    // Where commas part the cells, a comma is no decimal mark.
    if (could_be_thousands && groups.size() == 2 && (last_mark != ',' || delimiter != ',')) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(cell), " may mean ", groups.front(), " or ", groups.front(),
                       "000; save the file without separators in numbers"));
    }
    if (!could_be_thousands) groups.pop_back();
  }
  const bool grouped =
      groups.size() == 1 ||
      (could_lead && std::all_of(groups.begin() + 1, groups.end(), [&](absl::string_view group) {
         return group.size() == 3 && group.data()[-1] == first_mark;
       }));
  return grouped ? absl::StrJoin(groups, "") : std::string(cell);
}

}  // namespace gemmlogic::analysis
