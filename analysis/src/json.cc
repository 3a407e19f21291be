#include "json.h"

#include <type_traits>
#include <variant>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/logic_file.h"
#include "shapes/fields.h"
#include "solutions/type_fields.h"

namespace gemmlogic::analysis {
namespace {

void AddSize(const SizeKey& size, JsonText& json) {
  json.AddArray([&] {
    for (const int64_t side : size) json.Add(side);
  });
}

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

void AddMembers(const Solution& solution, JsonText& json) {
  json.Member("file").Add(solution.file());
  json.Member("position").Add(solution.position());
  json.Member("index").Add(solution.index());
  json.Member("kernel").Add(solution.kernel_name());
  json.Member("library_type").Add(Name(solution.table().type()));
  json.Member("fingerprint").Add(FormatFingerprint(solution.fingerprint()));
  json.Member("line").Add(solution.line());
}

void AddMembers(const TableRowAt& at, JsonText& json) {
  const Row row = at.table.row(at.index);
  AddSize(row.size, json.Member("size"));
  json.Member("line").Add(row.line);
  json.Member("speed").Add(row.speed);
  if (Info(at.table.type()).rows == RowMeaning::kRange) AddSize(row.upper, json.Member("upper"));
}

void AddMembers(const Choice& choice, JsonText& json) {
  AddMembers(choice.solution, json);
  if (choice.row != Choice::kNoRow) {
    AddObject(TableRowAt{choice.solution.table(), choice.row}, json.Member("row"));
  }
  json.Member("cu_fallback").Add(choice.cu_fallback);
  json.Member("xf32_fallback").Add(choice.xf32_fallback);
  json.Member("estimate").Add(choice.estimate());
  if (choice.estimate()) json.Member("estimate_reason").Add(EstimateReason(choice));
}

void AddMembers(const Fallback& fallback, JsonText& json) {
  AddMembers(fallback.choice, json);
  json.Member("pool_size").Add(fallback.pool_size);
  json.Member("reason").Add(DescribeFallback(fallback.pool_size));
}

void AddMembers(const Serving& serving, JsonText& json) {
  const auto& [choice, pool_size, facts, refusal] = serving;
  if (choice->unranked) {
    AddMembers(Fallback{*choice, pool_size}, json);
  } else {
    AddMembers(*choice, json);
  }
  json.Member("tile").AddArray([&] {
    json.Add(serving.facts.tile_m);
    json.Add(serving.facts.tile_n);
  });
  json.Member("depth").Add(facts.depth);
  json.Member("split").Add(facts.split);
  json.Member("stream_k").Add(facts.stream_k);
  json.Member("workgroups").Add(facts.workgroups);
  json.Member("waves").Add(facts.waves);
  json.Member("padding").Add(facts.padding);
  json.Member("workspace").Add(facts.workspace);
  if (!refusal.empty()) json.Member("cannot_launch").Add(refusal);
}

void AddMembers(const Environment& environment, JsonText& json) {
  for (const auto& [name, value] : environment.Variables()) json.Member(name).AddRaw(value);
}

void AddMembers(const Problem& problem, JsonText& json) {
  const auto add = [&]<typename Value>(Value value) {
    if constexpr (std::is_same_v<Value, std::monostate>) {
      json.Add(nullptr);
    } else {
      json.Add(value);
    }
  };
  for (const Field& field : ShapeFields()) {
    if (!field.IsPrintedFor(problem)) continue;
    json.Member(field.name);
    std::visit(add, field.access.value(problem));
  }
}

void AddMembers(const Device& device, JsonText& json) {
  json.Member("arch").Add(device.target->name);
  json.Member("cu").Add(device.cu_count);
  if (device.lds_override != 0) json.Member("lds").Add(device.lds_override);
  if (device != MakeDevice(*device.target, device.cu_count)) {
    json.Member("xcd").Add(device.xcd_count);
    if (device.chip_id != 0) json.Member("chip").Add(absl::StrCat(absl::Hex(device.chip_id)));
  }
}

void AddEnvironment(const Environment& environment, JsonText& json) {
  if (environment != kEmptyEnvironment) AddObject(environment, json.Member("env"));
}

void AddEnvironment(const Environment& environment, Json& object) {
  if (environment != kEmptyEnvironment) object["env"] = ToJson(environment);
}

std::string SolutionJson(const Solution& solution) { return JsonLine(WholeJson(solution)); }

std::string SolutionJson(const Solution& solution, Behavior behavior) {
  Json json = WholeJson(solution);
  json["profile"] = behavior.Name();
  return JsonLine(json);
}

}  // namespace gemmlogic::analysis
