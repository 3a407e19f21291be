// Aligned columns for a terminal, and cells of CSV.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::tools {

using TextRows = std::vector<std::vector<std::string>>;

// Lays out rows of cells. `alignment` has 'l' or 'r' for each column; further columns are 'l'. Each
// line starts with `indent`, and none ends in a blank.
class TextColumns {
 public:
  TextColumns(absl::string_view alignment, absl::string_view indent)
      : alignment_(alignment), indent_(indent) {}

  // Widens the columns to hold a row.
  void Fit(const std::vector<std::string>& row);
  // Returns the line for a row that has been fitted.
  std::string Line(const std::vector<std::string>& row) const;

 private:
  std::string alignment_;
  std::string indent_;
  std::vector<size_t> widths_;
};

// Returns the lines that TextColumns makes of all the rows.
std::string TextTable(const TextRows& rows, absl::string_view alignment,
                      absl::string_view indent = "");

// Returns text as a cell of CSV, which a spreadsheet does not take for a formula.
std::string CsvText(absl::string_view text);

}  // namespace gemmlogic::tools
