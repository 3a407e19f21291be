#include "shapes/shape_table.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/csv.h"
#include "shapes/field_values.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kDelimiters = ",;\t|";
constexpr absl::string_view kSizes[] = {"m", "n", "k"};

// Without the benchmark's "[0]:" before it or a remark after it, as in "N (tokens)".
absl::string_view ColumnName(absl::string_view cell) {
  if (const size_t prefix = cell.find("]:"); prefix != absl::string_view::npos)
    cell.remove_prefix(prefix + 2);
  return cell.substr(0, cell.find_first_of("([", 1));
}

bool HasEffect(const Field* field) { return field != nullptr && field->access.parse != nullptr; }

// The number of calls is read, but it says nothing about the problem.
bool IsUsersOwn(const Field* field) { return !HasEffect(field) || field->name == "call_count"; }

std::string CellText(absl::string_view cell) { return absl::StrReplaceAll(cell, {{"\"\"", "\""}}); }

bool NamesSizes(const std::vector<absl::string_view>& cells) {
  return std::all_of(std::begin(kSizes), std::end(kSizes), [&](absl::string_view size) {
    return std::any_of(cells.begin(), cells.end(), [&](absl::string_view cell) {
      const Field* field = FindField(ColumnName(cell));
      return field != nullptr && field->name == size;
    });
  });
}

bool IsSummaryLabel(absl::string_view cell) {
  constexpr absl::string_view kLabels[] = {"total", "totals",  "subtotal", "grandtotal",
                                           "sum",   "average", "mean"};
  return std::count(std::begin(kLabels), std::end(kLabels), Folded(cell)) != 0;
}

bool ReadVersion(ShapeScan& scan) {
  absl::string_view value = absl::StripPrefix(absl::StripAsciiWhitespace(scan.line()), "\"");
  if (!absl::ConsumePrefix(&value, kGitVersion) || !absl::ConsumePrefix(&value, ":")) {
    return false;
  }
  value = absl::StripAsciiWhitespace(value.substr(0, value.find_first_of("\",;")));
  scan.file().versions.push_back(
      {std::string(kGitVersion), std::string(value), scan.line_number(), scan.RangeOf(value)});
  return true;
}

// The cells of the current line, and of those after it into which a quoted cell runs.
std::optional<std::vector<absl::string_view>> PeekCells(const ShapeScan& scan, char delimiter) {
  if (auto cells = SplitCells(scan.line(), delimiter)) return cells;
  const absl::string_view rest = scan.Rest();
  constexpr int kMostLines = 64;
  size_t end = scan.line().size();
  for (int lines = 1; lines < kMostLines && end < rest.size(); ++lines) {
    end = std::min(rest.find_first_of("\r\n", end + 1), rest.size());
    if (auto cells = SplitCells(rest.substr(0, end), delimiter)) return cells;
  }
  return std::nullopt;
}

void TakeLinesOf(const std::vector<absl::string_view>& cells, ShapeScan& scan) {
  while (scan.Record().end() < cells.back().end() && scan.Following()) scan.TakeFollowing();
}

absl::StatusOr<std::string> CellValue(const Field& field, absl::string_view cell, char delimiter) {
  switch (field.access.kind) {
    case Field::Kind::kInteger:
    case Field::Kind::kExtent:
      return PlainInteger(cell, delimiter);
    case Field::Kind::kReal:
      return absl::StrReplaceAll(cell, {{",", "."}});
    default:
      return std::string(cell);
  }
}

}  // namespace

bool ShapeTable::ReadHeader(ShapeScan& scan) {
  if (ReadVersion(scan)) return true;
  for (const char delimiter : kDelimiters) {
    if (!absl::StrContains(scan.line(), delimiter)) continue;
    const std::optional<Cells> names = SplitCells(scan.line(), delimiter);
    if (!names || !NamesSizes(*names)) continue;
    header_ = scan.RecordRange();
    delimiter_ = delimiter;
    SetColumns(*names, scan);
    return true;
  }
  return false;
}

void ShapeTable::SetColumns(const Cells& names, ShapeScan& scan) {
  columns_.clear();
  for (const absl::string_view name : names) {
    const Field* field = scan.Lookup(ColumnName(name));
    if (HasEffect(field) && Column(field->name) < columns_.size()) {
      scan.Report(Remark::Kind::kSkipped,
                  absl::StrCat("two columns give ", field->name, ", so the table is not read"));
      columns_.clear();
      return;
    }
    columns_.push_back(field);
  }
  user_names_.clear();
  std::vector<std::string>& all = scan.file().user_columns;
  for (size_t i = 0; i < names.size(); ++i) {
    std::string name = IsUsersOwn(columns_[i]) ? CellText(names[i]) : "";
    if (!name.empty() && std::ranges::count(user_names_, name) != 0) {
      absl::StrAppend(&name, " (column ", i + 1, ")");
    }
    if (!name.empty() && std::ranges::count(all, name) == 0) all.push_back(name);
    user_names_.push_back(std::move(name));
  }
}

std::vector<UserCell> ShapeTable::UserCells(const Cells& cells) const {
  std::vector<UserCell> own;
  for (size_t i = 0; i < std::min(cells.size(), user_names_.size()); ++i) {
    if (user_names_[i].empty() || cells[i].empty()) continue;
    own.push_back({user_names_[i], CellText(cells[i])});
  }
  return own;
}

size_t ShapeTable::Column(absl::string_view name) const {
  return std::find_if(columns_.begin(), columns_.end(),
                      [&](const Field* field) { return field != nullptr && field->name == name; }) -
         columns_.begin();
}

bool ShapeTable::ReadRow(ShapeScan& scan) const {
  if (columns_.empty()) return false;
  const std::optional<Cells> cells = PeekCells(scan, delimiter_);
  if (!cells) {
    scan.Report(Remark::Kind::kSkipped, "a quote is not closed");
    return true;
  }
  if (!LooksLikeShape(*cells)) return false;
  TakeLinesOf(*cells, scan);
  scan.SetUserCells(UserCells(*cells));
  if (scan.Add(ReadCells(*cells, scan))) RecordWinner(*cells, scan);
  return true;
}

void ShapeTable::ReadRowWithoutSizes(ShapeScan& scan) const {
  if (columns_.empty()) return;
  const std::optional<Cells> cells = SplitCells(scan.line(), delimiter_);
  if (!cells || cells->size() != columns_.size()) return;
  scan.SetUserCells(UserCells(*cells));
  scan.AddUnread("the row has no sizes").looks_like_shape = false;
}

// Not so an empty row, a section's title, or other output of the benchmark.
bool ShapeTable::LooksLikeShape(const Cells& cells) const {
  int filled = 0;
  for (const absl::string_view size : kSizes) {
    const size_t column = Column(size);
    if (column >= cells.size() || Folded(cells[column]).empty()) continue;
    if (absl::ascii_isdigit(cells[column].front()) && cells.size() > 1) return true;
    ++filled;
  }
  if (filled > 1 && cells.size() == columns_.size()) return true;
  // A row that was cut short, or saved with another delimiter.
  const auto digits = std::count_if(cells[0].begin(), cells[0].end(), absl::ascii_isdigit);
  return cells.size() == 1 && digits > 0 && !absl::StrContains(cells[0], ' ') &&
         (absl::ascii_isdigit(cells[0][0]) ||
          cells[0].find_first_of(kDelimiters) != absl::string_view::npos);
}

absl::StatusOr<std::vector<Shape>> ShapeTable::ReadCells(const Cells& cells,
                                                         ShapeScan& scan) const {
  const std::string counts =
      absl::StrCat("the row has ", cells.size(), " cells and its header ", columns_.size());
  if (std::any_of(cells.begin(), cells.end(), IsSummaryLabel)) {
    return absl::InvalidArgumentError("a total or an average is no shape");
  }
  Settings settings;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].empty()) continue;
    if (i >= columns_.size()) return absl::InvalidArgumentError(counts);
    if (!HasEffect(columns_[i])) continue;
    const absl::StatusOr<std::string> value = CellValue(*columns_[i], cells[i], delimiter_);
    if (!value.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat(columns_[i]->name, ": ", value.status().message()));
    }
    settings.Set(columns_[i], *value);
  }
  GEMMLOGIC_RETURN_IF_ERROR(settings.RequireSizes());
  if (cells.size() < columns_.size() &&
      std::any_of(columns_.begin() + static_cast<ptrdiff_t>(cells.size()), columns_.end(),
                  HasEffect)) {
    scan.Report(Remark::Kind::kWarning, absl::StrCat(counts, "; the rest get their defaults"));
  }
  return settings.ToShapes(Defaults::kInferred);
}

void ShapeTable::RecordWinner(const Cells& cells, ShapeScan& scan) const {
  ShapeFile& file = scan.file();
  std::optional<int64_t>& index = file.shapes.back().solution_index;
  if (!index) return;
  const bool rocblas = Column("input_type") < columns_.size();
  const auto range_of = [&](absl::string_view name) -> std::optional<TextRange> {
    if (Column(name) >= std::min(cells.size(), columns_.size())) return std::nullopt;
    return scan.RangeOf(cells[Column(name)]);
  };
  TextRange row = scan.RecordRange();
  if (!rocblas && header_.offset + header_.size == row.offset) {
    row = {header_.offset, header_.size + row.size};
  }
  file.tuned.push_back({
      .shape = file.shapes.size() - 1,
      .format = rocblas ? TunedRow::Format::kRocblasOverride : TunedRow::Format::kHipblasltOverride,
      .winner = rocblas ? TunedRow::Winner::kRocblas : TunedRow::Winner::kHipblaslt,
      .index = *index,
      .index_text = *range_of("solution_index"),
      .solution_name_text = range_of("solution_name"),
      .kernel_name_text = range_of("kernel_name"),
      .row_text = row,
  });
  if (rocblas) index.reset();
}

}  // namespace gemmlogic::analysis
