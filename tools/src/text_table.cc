#include "text_table.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace gemmlogic::tools {

void TextColumns::Fit(const std::vector<std::string>& row) {
  widths_.resize(std::max(widths_.size(), row.size()));
  for (size_t i = 0; i < row.size(); ++i) widths_[i] = std::max(widths_[i], row[i].size());
}

std::string TextColumns::Line(const std::vector<std::string>& row) const {
  std::string line = indent_;
  for (size_t i = 0; i < row.size(); ++i) {
    const size_t padding = widths_[i] - row[i].size();
    const bool right = i < alignment_.size() && alignment_[i] == 'r';
    line.append(right ? padding : 0, ' ').append(row[i]).append(right ? 2 : padding + 2, ' ');
  }
  absl::StripTrailingAsciiWhitespace(&line);
  return line + "\n";
}

std::string TextTable(const TextRows& rows, absl::string_view alignment, absl::string_view indent) {
  TextColumns columns(alignment, indent);
  for (const std::vector<std::string>& row : rows) columns.Fit(row);
  std::string text;
  for (const std::vector<std::string>& row : rows) text += columns.Line(row);
  return text;
}

std::string CsvText(absl::string_view text) {
  if (text.empty()) return "";
  std::string cell(text);
  if (absl::StrContains("=+-@\t\r", text.front())) cell.insert(0, 1, '\'');
  // find_first_of() would search the set for each byte.
  unsigned char special = 0;
  for (const char c : text) {
    special |= (c == ',') | (c == ';') | (c == '"') | (c == '\r') | (c == '\n') | (c == '\t');
  }
  if (special == 0) return cell;
  if (absl::StrContains(text, '"')) absl::StrReplaceAll({{"\"", "\"\""}}, &cell);
  return absl::StrCat("\"", cell, "\"");
}

}  // namespace gemmlogic::tools
