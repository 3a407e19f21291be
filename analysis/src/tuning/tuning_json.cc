#include "gemmlogic/analysis/tuning.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

Json StartJson(const TuningRow& row, absl::string_view status) {
  return {{"line", row.shape.line},
          {"status", std::string(status)},
          {"index", row.index ? Json(*row.index) : Json()},
          {"device", row.shape.device ? ToJson(*row.shape.device) : Json()},
          {"problem", ToJson(row.shape.problem)}};
}

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? ToJson(*value) : Json();
}

Json LineOrNull(uint32_t line) { return line != 0 ? Json(line) : Json(); }

}  // namespace

std::string RowJson(const RowCheck& check) {
  Json json = StartJson(check.row, Name(check.verdict));
  json["reason"] = check.reason;
  json["exists"] = check.solution.has_value();
  json["accepts"] = check.accepts;
  json["shadowed_by"] = LineOrNull(check.shadowed_by);
  json["solution"] = OrNull(check.solution);
  json["without"] = OrNull(check.without);
  json["without_line"] = LineOrNull(check.without_line);
  json["profile"] = check.behavior.Name();
  AddEnvironment(check.environment, json);
  return JsonLine(json);
}

std::string RowJson(const RowMigration& migration) {
  Json json = StartJson(migration.row, Name(migration.outcome));
  json["old"] = OrNull(migration.old_solution);
  Json& counterparts = json["counterparts"] = Json::array();
  for (const Solution& solution : migration.counterparts) counterparts.push_back(ToJson(solution));
  json["old_profile"] = migration.old_behavior.Name();
  json["new_profile"] = migration.new_behavior.Name();
  return JsonLine(json);
}

}  // namespace gemmlogic::analysis
