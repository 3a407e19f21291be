#include "shapes/shape_table.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/aiter.h"
#include "shapes/csv.h"
#include "shapes/field_values.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kDelimiters = ",;\t|";

std::string CellText(absl::string_view cell) { return absl::StrReplaceAll(cell, {{"\"\"", "\""}}); }

bool IsSummaryLabel(absl::string_view cell) {
  constexpr absl::string_view kLabels[] = {"total", "totals",  "subtotal", "grandtotal",
                                           "sum",   "average", "mean"};
  if (std::ranges::any_of(cell, [](char c) { return absl::ascii_isdigit(c); })) return false;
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
  // Every name of the column k has that letter, and most rows are told by their lack of it.
  if (!absl::StrContains(scan.line(), 'k') && !absl::StrContains(scan.line(), 'K')) return false;
  for (const char delimiter : kDelimiters) {
    if (!absl::StrContains(scan.line(), delimiter)) continue;
    const std::optional<Cells> names = SplitCells(scan.line(), delimiter);
    if (!names) continue;
    // Of all the tables without sizes, only aiter's for mixtures of experts is worth a word.
    const bool has_sizes = TableColumns::NameSizes(*names);
    if (!has_sizes && (!absl::StrContains(scan.line(), "topk") || IsAiterTable(*names).ok())) {
      continue;
    }
    header_ = scan.RecordRange();
    delimiter_ = delimiter;
    patterns_.clear();
    if (const absl::Status status = SetColumns(*names, scan); !status.ok()) {
      columns_ = {};
      scan.Add(status,
               absl::IsFailedPrecondition(status) ? Remark::Kind::kError : Remark::Kind::kSkipped);
    }
    return true;
  }
  return false;
}

absl::Status ShapeTable::SetColumns(const Cells& names, ShapeScan& scan) {
  GEMMLOGIC_ASSIGN_OR_RETURN(columns_, TableColumns::Read(names));
  if (columns_.HasOnlySizes() && !scan.common().Has("convention")) {
    GEMMLOGIC_RETURN_IF_ERROR(CheckNotAiterName(file_name_));
  }
  for (const std::string& name : columns_.unknown()) scan.WarnOnce(UnknownNameRemark(name));
  user_names_.clear();
  std::vector<std::string>& all = scan.file().user_columns;
  for (size_t i = 0; i < names.size(); ++i) {
    std::string name = columns_.IsUsersOwn(i) ? CellText(names[i]) : "";
    if (!name.empty() && std::ranges::count(user_names_, name) != 0) {
      absl::StrAppend(&name, " (column ", i + 1, ")");
    }
    if (!name.empty() && std::ranges::count(all, name) == 0) all.push_back(name);
    user_names_.push_back(std::move(name));
  }
  return absl::OkStatus();
}

std::vector<UserCell> ShapeTable::UserCells(const Cells& cells) const {
  std::vector<UserCell> own;
  for (size_t i = 0; i < std::min(cells.size(), user_names_.size()); ++i) {
    if (user_names_[i].empty() || cells[i].empty()) continue;
    own.push_back({user_names_[i], CellText(cells[i])});
  }
  return own;
}

bool ShapeTable::ReadRow(ShapeScan& scan) {
  if (columns_.size() == 0) return false;
  const std::optional<Cells> cells = PeekCells(scan, delimiter_);
  if (!cells) {
    scan.Report(Remark::Kind::kSkipped, "a quote is not closed");
    return true;
  }
  if (!LooksLikeShape(*cells)) return false;
  TakeLinesOf(*cells, scan);
  scan.SetUserCells(UserCells(*cells));
  if (!AddRow(*cells, scan)) return true;
  RecordWinner(*cells, scan);
  if (columns_.from_aiter() && scan.file().shapes.back().problem.scale_a != ScaleMode::kNone) {
    scan.WarnOnce(kAiterScaleRemark);
  }
  return true;
}

void ShapeTable::ReadRowWithoutSizes(ShapeScan& scan) const {
  if (columns_.size() == 0) return;
  const std::optional<Cells> cells = SplitCells(scan.line(), delimiter_);
  if (!cells || cells->size() != columns_.size()) return;
  scan.SetUserCells(UserCells(*cells));
  scan.AddUnread("the row has no sizes").looks_like_shape = false;
}

// Not so an empty row, a section's title, or other output of the benchmark.
bool ShapeTable::LooksLikeShape(const Cells& cells) const {
  int filled = 0;
  for (const absl::string_view size : kSizeNames) {
    const size_t column = columns_.Find(size);
    if (column >= cells.size() || cells[column].empty()) continue;
    if (absl::ascii_isdigit(cells[column].front()) && cells.size() > 1) return true;
    if (!Folded(cells[column]).empty()) ++filled;
  }
  if (filled > 1 && cells.size() == columns_.size()) return true;
  // A row that was cut short, or saved with another delimiter.
  const auto digits = std::count_if(cells[0].begin(), cells[0].end(), absl::ascii_isdigit);
  return cells.size() == 1 && digits > 0 && !absl::StrContains(cells[0], ' ') &&
         (absl::ascii_isdigit(cells[0][0]) ||
          cells[0].find_first_of(kDelimiters) != absl::string_view::npos);
}

bool ShapeTable::AddRow(const Cells& cells, ShapeScan& scan) {
  if (std::ranges::any_of(cells, IsSummaryLabel)) {
    return scan.Add(absl::InvalidArgumentError(kSummaryRemark));
  }
  const bool regular = cells.size() == columns_.size();
  key_.clear();
  if (regular) SetKey(cells);
  if (const auto pattern = patterns_.find(key_); pattern != patterns_.end()) {
    if (std::optional<Shape> shape = pattern->second.With(numbers_)) {
      scan.Add(*std::move(shape));
      return true;
    }
  }
  const absl::StatusOr<Settings> settings = ReadCells(cells, scan);
  if (!scan.Add(settings.ok() ? settings->ToShapes(Defaults::kInferred) : settings.status())) {
    return false;
  }
  if (regular && key_.size() <= ShapePattern::kLongestKey &&
      patterns_.size() < ShapePattern::kMostKept) {
    Shape shape = scan.file().shapes.back();
    shape.user_cells.clear();
    patterns_.try_emplace(key_, *settings, Defaults::kInferred, std::move(shape), number_fields_);
  }
  return true;
}

void ShapeTable::SetKey(const Cells& cells) {
  number_fields_.clear();
  numbers_.clear();
  for (size_t i = 0; i < cells.size(); ++i) {
    const Field* field = columns_.field(i);
    if (field == nullptr) continue;
    if (ShapePattern::CanVary(*field) && IsDigits(cells[i])) {
      number_fields_.push_back(field);
      numbers_.push_back(cells[i]);
      key_ += '#';
    } else {
      absl::StrAppend(&key_, cells[i].size(), ":", cells[i]);
    }
  }
}

absl::StatusOr<Settings> ShapeTable::ReadCells(const Cells& cells, ShapeScan& scan) const {
  const std::string counts =
      absl::StrCat("the row has ", cells.size(), " cells and its header ", columns_.size());
  Settings settings = columns_.RowSettings(scan.common());
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].empty()) continue;
    if (i >= columns_.size()) return absl::InvalidArgumentError(counts);
    const Field* field = columns_.field(i);
    if (field == nullptr) continue;
    const absl::StatusOr<std::string> value = CellValue(*field, cells[i], delimiter_);
    if (!value.ok()) return Annotate(field->name, value.status());
    settings.Set(field, *value);
  }
  GEMMLOGIC_RETURN_IF_ERROR(settings.RequireSizes());
  for (size_t i = cells.size(); i < columns_.size(); ++i) {
    if (columns_.field(i) == nullptr) continue;
    scan.Report(Remark::Kind::kWarning, absl::StrCat(counts, "; the rest get their defaults"));
    break;
  }
  return settings;
}

void ShapeTable::RecordWinner(const Cells& cells, ShapeScan& scan) const {
  ShapeFile& file = scan.file();
  std::optional<int64_t>& index = file.shapes.back().solution_index;
  if (!index) return;
  const bool rocblas = columns_.Find("input_type") < columns_.size();
  const auto range_of = [&](absl::string_view name) -> std::optional<TextRange> {
    if (columns_.Find(name) >= std::min(cells.size(), columns_.size())) return std::nullopt;
    return scan.RangeOf(cells[columns_.Find(name)]);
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
