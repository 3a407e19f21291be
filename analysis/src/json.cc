#include "json.h"

#include <variant>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/logic_file.h"
#include "shapes/fields.h"
#include "solutions/type_fields.h"

namespace gemmlogic::analysis {
namespace {

struct JsonOf {
  Json operator()(std::monostate /*open*/) const { return nullptr; }
  Json operator()(absl::string_view text) const { return std::string(text); }
  Json operator()(auto value) const { return value; }
};

Json WholeJson(const Solution& solution) {
  Json json = ToJson(solution);
  json["name"] = std::string(solution.name());
  json["hardware"] = Describe(solution.table().hardware());
  json["referenced"] = solution.referenced();
  for (const auto& [name, value] : KnownTypeFields(solution)) json["problem_type"][name] = value;
  for (const auto& [name, value] : solution.parameters()) json["parameters"][name] = value;
  return json;
}

}  // namespace

Json ToJson(const Solution& solution) {
  return {{"file", std::string(solution.file())},
          {"position", solution.position()},
          {"index", solution.index()},
          {"kernel", std::string(solution.kernel_name())},
          {"library_type", std::string(Name(solution.table().type()))},
          {"fingerprint", FormatFingerprint(solution.fingerprint())},
          {"line", solution.line()}};
}

Json RowToJson(const Table& table, uint32_t index) {
  const Row row = table.row(index);
  Json json = {{"size", row.size}, {"line", row.line}, {"speed", row.speed}};
  if (Info(table.type()).rows == RowMeaning::kRange) json["upper"] = row.upper;
  return json;
}

Json ToJson(const Choice& choice) {
  Json json = ToJson(choice.solution);
  if (choice.row != Choice::kNoRow) json["row"] = RowToJson(choice.solution.table(), choice.row);
  json["cu_fallback"] = choice.cu_fallback;
  json["xf32_fallback"] = choice.xf32_fallback;
  json["estimate"] = choice.estimate();
  if (choice.estimate()) json["estimate_reason"] = EstimateReason(choice);
  return json;
}

Json ToJson(const Fallback& fallback) {
  Json json = ToJson(fallback.choice);
  json["pool_size"] = fallback.pool_size;
  json["reason"] = DescribeFallback(fallback.pool_size);
  return json;
}

Json ToJson(const Serving& serving) {
  const auto& [choice, pool_size, facts, refusal] = serving;
  if (!choice) return nullptr;
  Json json = choice->unranked ? ToJson(Fallback{*choice, pool_size}) : ToJson(*choice);
  json["tile"] = Json::array({facts.tile_m, facts.tile_n});
  json["depth"] = facts.depth;
  json["split"] = facts.split;
  json["stream_k"] = facts.stream_k;
  json["workgroups"] = facts.workgroups;
  json["waves"] = facts.waves;
  json["padding"] = facts.padding;
  json["workspace"] = facts.workspace;
  if (!refusal.empty()) json["cannot_launch"] = refusal;
  return json;
}

Json ToJson(const Environment& environment) {
  Json json = Json::object();
  for (const auto& [name, value] : environment.Variables()) json[name] = std::stoi(value);
  return json;
}

void AddEnvironment(const Environment& environment, Json& object) {
  if (environment != kEmptyEnvironment) object["env"] = ToJson(environment);
}

Json ToJson(const Problem& problem) {
  Json json;
  for (const Field& field : ShapeFields()) {
    if (field.access.value == nullptr) continue;
    const FieldValue value = field.access.value(problem);
    if (field.always_printed || value != field.access.value(Problem())) {
      json[std::string(field.name)] = std::visit(JsonOf(), value);
    }
  }
  return json;
}

Json ToJson(const Device& device) {
  Json json;
  json["arch"] = std::string(device.target->name);
  json["cu"] = device.cu_count;
  if (device.lds_override != 0) json["lds"] = device.lds_override;
  if (device != MakeDevice(*device.target, device.cu_count)) {
    json["xcd"] = device.xcd_count;
    if (device.chip_id != 0) json["chip"] = absl::StrCat(absl::Hex(device.chip_id));
  }
  return json;
}

std::string SolutionJson(const Solution& solution) { return JsonLine(WholeJson(solution)); }

std::string SolutionJson(const Solution& solution, Behavior behavior) {
  Json json = WholeJson(solution);
  json["profile"] = behavior.Name();
  return JsonLine(json);
}

}  // namespace gemmlogic::analysis
