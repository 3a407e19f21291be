#include "columns/row_reader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "json.h"
#include "notes.h"
#include "shapes/aiter.h"

namespace gemmlogic::analysis {
namespace {

// Returns the member for a field that is a size, or else null.
int64_t Problem::* SizeMember(const Field& field, Convention convention) {
  const bool exchanged = convention == Convention::kTorch;
  if (field.name == "m") return exchanged ? &Problem::n : &Problem::m;
  if (field.name == "n") return exchanged ? &Problem::m : &Problem::n;
  if (field.name == "k") return &Problem::k;
  return field.name == "batch" ? &Problem::batch : nullptr;
}

absl::Status CheckCells(const ShapeColumn& column, size_t rows) {
  if (!column.cells.empty() && column.cells.size() != rows) {
    return absl::InvalidArgumentError(absl::StrCat("the column ", Quoted(column.name), " has ",
                                                   column.cells.size(), " cells, and not ", rows));
  }
  const int64_t past_texts = ShapeColumn::TextCell(column.texts.size());
  if (std::ranges::all_of(column.cells, [&](int64_t cell) { return cell > past_texts; })) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the column ", Quoted(column.name), " has a cell without a text"));
}

bool CanChangeSelection(const Field& field) {
  return field.access.parse != nullptr && field.access.kind != Field::Kind::kReal &&
         field.name != "call_count" && field.name != "solution_index";
}

}  // namespace

bool BearsOnSelection(absl::string_view column) {
  const Field* field = TableColumns::FieldOf(column);
  return field != nullptr && CanChangeSelection(*field);
}

absl::StatusOr<RowReader> RowReader::Open(const ShapeColumns& table, Notes* notes) {
  RowReader reader(table, notes);
  std::vector<absl::string_view> names;
  for (const ShapeColumn& column : table.columns) {
    GEMMLOGIC_RETURN_IF_ERROR(CheckCells(column, table.rows));
    names.emplace_back(column.name);
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(reader.header_, TableColumns::Read(names));
  for (const std::string& name : reader.header_.unknown()) AddNote(notes, UnknownNameRemark(name));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Settings given, Settings::From(table.common));
  for (const FieldSetting& setting : table.common) {
    GEMMLOGIC_RETURN_IF_ERROR(Annotate(setting.name, CheckSetting(setting)));
  }
  reader.common_ = reader.header_.RowSettings(given);
  const auto has = [&](absl::string_view name) {
    return given.Has(name) || reader.header_.Find(name) < names.size();
  };
  for (const absl::string_view size : kSizeNames) {
    if (table.rows == 0 || has(size)) continue;
    return absl::InvalidArgumentError(absl::StrCat("no column gives ", size));
  }
  if (has("cu") && !has("device")) AddNote(notes, "cu is ignored, since no column gives a device");
  for (size_t i = 0; i < names.size(); ++i) {
    const Field* field = reader.header_.field(i);
    if (field == nullptr || table.columns[i].cells.empty() || !CanChangeSelection(*field)) continue;
    const bool is_size = SizeMember(*field, Convention::kBlas) != nullptr;
    (is_size ? reader.size_columns_ : reader.kind_columns_).push_back(i);
  }
  return reader;
}

std::string RowReader::Text(size_t column, size_t row) const {
  const auto& [name, cells, texts] = table_->columns[column];
  if (cells.empty()) return "";
  if (cells[row] >= 0) return absl::StrCat(cells[row]);
  return std::string(absl::StripAsciiWhitespace(texts[~cells[row]]));
}

Settings RowReader::SettingsOf(size_t row, Fields fields) const {
  Settings settings = common_;
  for (size_t column = 0; column < header_.size(); ++column) {
    const Field* field = header_.field(column);
    if (field == nullptr || (fields == Fields::kForSelection && !CanChangeSelection(*field)))
      continue;
    const std::string text = Text(column, row);
    if (!text.empty()) settings.Replace(field, text);
  }
  return settings;
}

absl::StatusOr<Shape> RowReader::Read(size_t row, Fields fields) const {
  const Settings settings = SettingsOf(row, fields);
  GEMMLOGIC_RETURN_IF_ERROR(settings.RequireSizes());
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shape> shapes, settings.ToShapes(Defaults::kInferred));
  Shape& shape = shapes.front();
  shape.line = static_cast<uint32_t>(row + 1);
  if (table_->device) shape.device = table_->device;
  if (header_.from_aiter() && shape.problem.scale_a != ScaleMode::kNone) {
    AddNote(notes_, std::string(kAiterScaleRemark));
  }
  return std::move(shape);
}

std::vector<UserCell> RowReader::UserCells(size_t row) const {
  std::vector<UserCell> cells;
  for (size_t column = 0; column < header_.size(); ++column) {
    if (!header_.IsUsersOwn(column)) continue;
    std::string text = Text(column, row);
    if (!text.empty()) cells.push_back({table_->columns[column].name, std::move(text)});
  }
  return cells;
}

std::vector<std::string> RowReader::UserColumns() const {
  std::vector<std::string> names;
  for (size_t column = 0; column < header_.size(); ++column) {
    const std::string& name = table_->columns[column].name;
    if (header_.IsUsersOwn(column) && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

bool RowReader::KeyOf(size_t row, std::vector<int64_t>& key) const {
  key.clear();
  for (const size_t column : kind_columns_) key.push_back(table_->columns[column].cells[row]);
  return std::ranges::all_of(
      size_columns_, [&](size_t column) { return table_->columns[column].cells[row] >= 0; });
}

RowReader::Kind RowReader::KindOf(size_t row, Shape shape) const {
  const Convention convention = SettingsOf(row, Fields::kForSelection).convention();
  Kind kind = {std::move(shape)};
  for (const size_t column : size_columns_) {
    kind.sizes.emplace_back(table_->columns[column].cells.data(),
                            SizeMember(*header_.field(column), convention));
  }
  return kind;
}

void RowReader::NoteSkipped(size_t row, const absl::Status& why) {
  constexpr size_t kMostNoted = 10;
  if (++skipped_ <= kMostNoted) {
    AddNote(notes_,
            absl::StrCat("row ", row + 1, " of ", table_->rows, ": skipped: ", why.message()));
  } else if (skipped_ == kMostNoted + 1) {
    AddNote(notes_, "further rows are skipped too");
  }
}

absl::StatusOr<ShapeList> ReadShapeColumns(const ShapeColumns& table, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(RowReader reader, RowReader::Open(table, notes));
  ShapeList list = {.user_columns = reader.UserColumns()};
  for (size_t row = 0; row < table.rows; ++row) {
    absl::StatusOr<Shape> shape = reader.Read(row, RowReader::Fields::kAll);
    if (shape.ok()) {
      list.shapes.emplace_back(*std::move(shape)).user_cells = reader.UserCells(row);
      continue;
    }
    reader.NoteSkipped(row, shape.status());
    list.unread.push_back({.place = list.shapes.size(),
                           .line = static_cast<uint32_t>(row + 1),
                           .reason = std::string(shape.status().message()),
                           .user_cells = reader.UserCells(row)});
  }
  if (list.shapes.empty()) return absl::InvalidArgumentError("no row of the table gives a shape");
  return list;
}

std::string ShapeRowJson(const Shape& shape) {
  Json row = Json::object();
  for (const UserCell& cell : shape.user_cells) {
    // A cell that another table would take for a field, as it would aiter's splitK, is left out.
    const Field* field = TableColumns::FieldOf(cell.column);
    if (field == nullptr || field->access.parse == nullptr) row[cell.column] = cell.text;
  }
  row.update(ToJson(shape.problem));
  if (shape.device) row["device"] = DeviceName(*shape.device);
  row["calls"] = shape.calls;
  AddEnvironment(shape.environment, row);
  return JsonLine(row);
}

}  // namespace gemmlogic::analysis
