#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/field_values.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {
namespace {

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
  GEMMLOGIC_ASSIGN_OR_RETURN(const Field* field, RequireField(setting.name));
  Draft trial;
  return field->access.parse != nullptr ? field->access.parse(setting.value, trial)
                                        : absl::OkStatus();
}

absl::StatusOr<std::vector<Shape>> MakeShapes(const std::vector<FieldSetting>& settings) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Settings all, Settings::From(settings));
  return all.ToShapes(Defaults::kBench);
}

absl::StatusOr<std::vector<Shape>> InferShapes(const std::vector<FieldSetting>& settings) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Settings all, Settings::From(settings));
  GEMMLOGIC_RETURN_IF_ERROR(all.RequireSizes());
  if (all.Has("cu") && !all.Has("device")) {
    return absl::InvalidArgumentError("cu needs a device beside it");
  }
  return all.ToShapes(Defaults::kInferred);
}

absl::StatusOr<int64_t> ParseInteger(absl::string_view text) {
  int64_t value = 0;
  GEMMLOGIC_RETURN_IF_ERROR(Parse(text, value));
  return value;
}

}  // namespace gemmlogic::analysis
