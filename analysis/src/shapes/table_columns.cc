#include "shapes/table_columns.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/aiter.h"

namespace gemmlogic::analysis {
namespace {

// Without the benchmark's "[0]:" before it or a remark after it, as in "N (tokens)".
absl::string_view ColumnName(absl::string_view cell) {
  if (const size_t prefix = cell.find("]:"); prefix != absl::string_view::npos)
    cell.remove_prefix(prefix + 2);
  return cell.substr(0, cell.find_first_of("([", 1));
}

}  // namespace

const Field* TableColumns::FieldOf(absl::string_view name) { return FindField(ColumnName(name)); }

bool TableColumns::NameSizes(Names names) {
  return std::ranges::all_of(kSizeNames, [&](absl::string_view size) {
    return std::ranges::any_of(names, [&](absl::string_view name) {
      const Field* field = FieldOf(name);
      return field != nullptr && field->name == size;
    });
  });
}

absl::StatusOr<TableColumns> TableColumns::Read(Names names) {
  std::vector<absl::string_view> bare;
  for (const absl::string_view name : names) bare.push_back(ColumnName(name));
  TableColumns columns;
  GEMMLOGIC_ASSIGN_OR_RETURN(columns.from_aiter_, IsAiterTable(bare));
  for (const absl::string_view name : bare) {
    const Field* field = FindField(name);
    if (field == nullptr) {
      if (!name.empty()) columns.unknown_.emplace_back(name);
    } else if (columns.from_aiter_ && field->name == "splitk") {
      field = nullptr;
    } else if (field->access.parse != nullptr && columns.Find(field->name) < columns.size()) {
      return absl::InvalidArgumentError(
          absl::StrCat("two columns give ", field->name, ", so the table is not read"));
    }
    columns.fields_.push_back(field);
  }
  return columns;
}

const Field* TableColumns::field(size_t column) const {
  const Field* known = fields_[column];
  return known != nullptr && known->access.parse != nullptr ? known : nullptr;
}

bool TableColumns::IsUsersOwn(size_t column) const {
  return field(column) == nullptr || field(column)->name == "call_count";
}

size_t TableColumns::Find(absl::string_view name) const {
  const auto is_named = [&](const Field* each) { return each != nullptr && each->name == name; };
  return std::ranges::find_if(fields_, is_named) - fields_.begin();
}

bool TableColumns::HasOnlySizes() const {
  return size() == std::size(kSizeNames) + (Find("batch") < size() ? 1 : 0);
}

Settings TableColumns::RowSettings(Settings common) const {
  if (from_aiter_) common.Set("convention", "torch");
  // Only hipBLASLt's and rocBLAS's own tools write this column.
  if (Find("solution_index") < size()) common.Set("convention", "blas");
  return common;
}

}  // namespace gemmlogic::analysis
