#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/field_values.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {
namespace {

absl::StatusOr<const Field*> FieldOf(const FieldSetting& setting) {
  if (const Field* field = FindField(setting.name)) return field;
  return absl::InvalidArgumentError(absl::StrCat(Quoted(setting.name), " is no field of a shape"));
}

ProblemField::Kind KindOf(const Field& field) {
  if (field.access.kind == Field::Kind::kWord) return ProblemField::Kind::kWord;
  return field.access.kind == Field::Kind::kFlag ? ProblemField::Kind::kFlag
                                                 : ProblemField::Kind::kNumber;
}

}  // namespace

std::vector<ProblemField> ProblemFields() {
  std::vector<ProblemField> fields;
  for (const Field& field : ShapeFields()) {
    fields.push_back({field.name, field.options, field.help, KindOf(field)});
  }
  return fields;
}

absl::Status CheckSetting(const FieldSetting& setting) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Field* field, FieldOf(setting));
  Draft trial;
  return field->access.parse != nullptr ? field->access.parse(setting.value, trial)
                                        : absl::OkStatus();
}

absl::StatusOr<std::vector<Shape>> MakeShapes(const std::vector<FieldSetting>& settings) {
  Settings all;
  for (const FieldSetting& setting : settings) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Field* field, FieldOf(setting));
    all.Set(field, setting.value);
  }
  return all.ToShapes(Defaults::kBench);
}

absl::StatusOr<int64_t> ParseInteger(absl::string_view text) {
  int64_t value = 0;
  GEMMLOGIC_RETURN_IF_ERROR(Parse(text, value));
  return value;
}

}  // namespace gemmlogic::analysis
