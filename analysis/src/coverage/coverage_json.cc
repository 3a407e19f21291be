#include <string>
#include <utility>

#include "gemmlogic/analysis/coverage.h"
#include "gemmlogic/analysis/untuned.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

Json AdmissionJson(const SolutionCounts& admission) {
  Json reasons = Json::array();
  for (const SolutionCounts::Reason& reason : admission.reasons) {
    reasons.push_back({{"predicate", std::string(Name(reason.predicate))},
                       {"message", reason.message},
                       {"solutions", reason.solutions}});
  }
  return {{"admitted", admission.admitted},   {"rejected", admission.rejected()},
          {"rejections", std::move(reasons)}, {"unreferenced", admission.unreferenced},
          {"free_size", admission.free_size}, {"for_other_parts", admission.for_other_parts}};
}

Json MatrixJson(const std::vector<TypeRow>& matrix) {
  constexpr const char* kReachNames[] = {"none", "free-size", "listed-sizes", "any-size"};
  Json rows = Json::array();
  for (const TypeRow& row : matrix) {
    for (size_t transposes = 0; transposes < kTransposeNames.size(); ++transposes) {
      Json epilogues;
      for (const auto& [epilogue, reach] : row.cells) {
        epilogues[std::string(epilogue)] = kReachNames[static_cast<size_t>(reach[transposes])];
      }
      rows.push_back({{"types", row.types},
                      {"transposes", std::string(kTransposeNames[transposes])},
                      {"epilogues", std::move(epilogues)}});
    }
  }
  return rows;
}

Json UsageJson(const Usage& usage, const Usage& all) {
  const double share =
      all.calls == 0 ? 0 : static_cast<double>(usage.calls) / static_cast<double>(all.calls);
  return {{"problems", usage.problems}, {"calls", usage.calls}, {"share", share}};
}

Json TroublesJson(const std::vector<SelectionCounts::Trouble>& troubles, const Usage& all) {
  Json list = Json::array();
  for (const auto& [shape, usage, reason, fallback] : troubles) {
    Json& entry = list.emplace_back(UsageJson(usage, all));
    entry["problem"] = ToJson(shape.problem);
    if (shape.line != 0) entry["line"] = shape.line;
    AddEnvironment(shape.environment, entry);
    entry["reason"] = reason;
    if (fallback) entry["fallback"] = ToJson(*fallback);
  }
  return list;
}

Json SelectionsJson(const SelectionCounts& selections) {
  const Usage& all = selections.all;
  Json json = {{"source", selections.swept ? "sweep" : "shapes"},
               {"problems", all.problems},
               {"calls", all.calls}};
  for (const SelectionCounts::Hits& hits : selections.hits) {
    json[std::string(hits.name)] = UsageJson(hits.usage, all);
  }
  json["miss"] = UsageJson(selections.misses, all);
  json["fallback"] = UsageJson(selections.fallbacks, all);
  json["cu_fallback"] = UsageJson(selections.cu_fallbacks, all);
  json["xf32_fallback"] = UsageJson(selections.xf32_fallbacks, all);
  json["estimate"] = UsageJson(selections.estimates, all);
  json["cannot_launch"] = UsageJson(selections.unlaunchable, all);
  json["distinct_kernels"] = selections.kernels.size();
  json["kernels"] = Json::array();
  for (const SelectionCounts::Kernel& kernel : selections.kernels) {
    Json& entry = json["kernels"].emplace_back(UsageJson(kernel.usage, all));
    entry["solution"] = ToJson(kernel.solution);
    entry["estimate"] = kernel.estimate;
  }
  json["missed"] = TroublesJson(selections.missed, all);
  json["unlaunchable"] = TroublesJson(selections.cannot_launch, all);
  return json;
}

Json UntunedShapeJson(const UntunedShape& untuned) {
  const auto& [shape, serving, closest] = *untuned.served;
  Json json = {{"problem", ToJson(shape.problem)},
               {"calls", shape.calls},
               {"flops", FlopsOf(shape)},
               {"share", untuned.share},
               {"solution", ToJson(serving)}};
  const std::optional<double> distance =
      serving.choice ? RowDistance(*serving.choice, shape.problem) : std::nullopt;
  json["distance"] = distance ? Json(*distance) : Json();
  if (!closest.empty()) json["closest"] = closest;
  if (shape.line != 0) json["line"] = shape.line;
  AddEnvironment(shape.environment, json);
  for (const UserCell& cell : shape.user_cells) json["columns"][cell.column] = cell.text;
  return json;
}

Json CoverageDocument(const CoverageReport& report) {
  Json list = Json::array();
  for (const auto& [device, admission, matrix, selections] : report.devices) {
    list.push_back({{"name", DeviceName(device)},
                    {"device", ToJson(device)},
                    {"solutions", AdmissionJson(admission)},
                    {"matrix", MatrixJson(matrix)},
                    {"selections", SelectionsJson(selections)}});
  }
  Json json = {{"profile", report.behavior.Name()}, {"devices", std::move(list)}};
  AddEnvironment(report.environment, json);
  for (const Environment& own : report.shape_environments) json["line_envs"].push_back(ToJson(own));
  if (!report.unread_shapes.empty()) json["unread"] = report.unread_shapes;
  return json;
}

}  // namespace

std::string CoverageJson(const CoverageReport& report) {
  return JsonLine(CoverageDocument(report));
}

std::string UntunedJson(const CoverageReport& report, Weighing by) {
  Json json = CoverageDocument(report);
  json["untuned_by"] = std::string(Name(by));
  for (size_t i = 0; i < report.devices.size(); ++i) {
    Json& list = json["devices"][i]["untuned"] = Json::array();
    for (const UntunedShape& each : UntunedShapes(report.devices[i], by)) {
      list.push_back(UntunedShapeJson(each));
    }
  }
  return JsonLine(json);
}

}  // namespace gemmlogic::analysis
