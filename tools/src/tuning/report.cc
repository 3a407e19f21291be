#include "tuning/report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "choice_text.h"
#include "nlohmann/json.hpp"
#include "shapes/problem_text.h"

namespace gemmlogic::tools {
namespace {

using Json = nlohmann::ordered_json;

bool HasIndex(const TunedRow& row) { return row.winner == TunedRow::Winner::kHipblaslt; }

std::string Heading(const TuningFile& file, const TunedRow& row, absl::string_view status) {
  return absl::StrCat(file.Describe(row), HasIndex(row) ? absl::StrCat(", index ", row.index) : "",
                      ": ", status);
}

Json StartJson(const TuningFile& file, const TunedRow& row, absl::string_view status) {
  const Shape& shape = file.ShapeOf(row);
  return {{"line", shape.line},
          {"status", std::string(status)},
          {"index", HasIndex(row) ? Json(row.index) : Json()},
          {"device", ToJson(file.DeviceOf(row))},
          {"problem", ToJson(shape.problem)}};
}

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? ToJson(*value) : Json();
}

Json LineOrNull(uint32_t line) { return line != 0 ? Json(line) : Json(); }

std::string Brief(const Solution& solution) {
  return absl::StrCat("index ", solution.index(), ", ", DescribeTile(solution), ", ",
                      Name(solution.table().type()));
}

std::string WithoutText(const RowCheck& check) {
  if (!check.without) return "no ranked solution";
  std::string text = Brief(check.without->solution);
  if (check.without_line != 0) absl::StrAppend(&text, ", from line ", check.without_line);
  if (check.without->solution == check.solution) absl::StrAppend(&text, " (the same)");
  if (check.without->estimate()) {
    absl::StrAppend(&text, " (an estimate: ", EstimateReason(*check.without), ")");
  }
  return text;
}

std::string Explanation(const RowMigration& migration) {
  const std::string indices = absl::StrJoin(
      migration.counterparts, ", ",
      [](std::string* out, const Solution& solution) { absl::StrAppend(out, solution.index()); });
  switch (migration.outcome) {
    case RowMigration::Outcome::kForeign:
      return ": its winner is not a hipBLASLt solution; kept";
    case RowMigration::Outcome::kUnknown:
      return ": the old library has no such solution; left out";
    case RowMigration::Outcome::kRemoved:
      return ": the new library has no counterpart; left out";
    case RowMigration::Outcome::kAmbiguous:
      return absl::StrCat(": it could be any of ", indices, "; left out");
    case RowMigration::Outcome::kMigrated:
      break;
  }
  const bool dropped_upstream = migration.row->format == TunedRow::Format::kHipblasltOverride &&
                                migration.counterparts.front().index() == 0;
  return absl::StrCat(" to ", indices, dropped_upstream ? ", a row that hipBLASLt ignores" : "");
}

}  // namespace

std::string RowText(const TuningFile& file, const RowCheck& check) {
  std::string text = Heading(file, *check.row, Name(check.verdict));
  absl::StrAppend(&text, check.reason.empty() ? "" : ": ", check.reason, "\n");
  if (check.solution) absl::StrAppend(&text, "  it names:   ", Brief(*check.solution), "\n");
  absl::StrAppend(&text, "  without it: ", WithoutText(check), "\n");
  return text;
}

std::string RowJson(const TuningFile& file, const RowCheck& check) {
  Json json = StartJson(file, *check.row, Name(check.verdict));
  json["reason"] = check.reason;
  json["exists"] = check.solution.has_value();
  json["accepts"] = check.accepts;
  json["shadowed_by"] = LineOrNull(check.shadowed_by);
  json["solution"] = OrNull(check.solution);
  json["without"] = OrNull(check.without);
  json["without_line"] = LineOrNull(check.without_line);
  return JsonLine(json);
}

std::string RowText(const TuningFile& file, const RowMigration& migration) {
  std::string text = absl::StrCat(Heading(file, *migration.row, Name(migration.outcome)),
                                  Explanation(migration), "\n");
  if (migration.failed() && migration.old_solution) {
    absl::StrAppend(&text, "  it was ", migration.old_solution->kernel_name(), "\n");
  }
  return text;
}

std::string RowJson(const TuningFile& file, const RowMigration& migration) {
  Json json = StartJson(file, *migration.row, Name(migration.outcome));
  json["old"] = OrNull(migration.old_solution);
  Json& counterparts = json["counterparts"] = Json::array();
  for (const Solution& solution : migration.counterparts) counterparts.push_back(ToJson(solution));
  return JsonLine(json);
}

}  // namespace gemmlogic::tools
