#include "choice_text.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/logic_file.h"
#include "nlohmann/json.hpp"

namespace gemmlogic::tools {

nlohmann::ordered_json ToJson(const Solution& solution) {
  return {{"file", std::string(solution.file())},
          {"position", solution.position()},
          {"index", solution.index()},
          {"kernel", std::string(solution.kernel_name())},
          {"library_type", std::string(Name(solution.table().type()))},
          {"fingerprint", FormatFingerprint(solution.fingerprint())},
          {"line", solution.line()}};
}

nlohmann::ordered_json RowToJson(const Table& table, uint32_t index) {
  const Row row = table.row(index);
  nlohmann::ordered_json json = {{"size", row.size}, {"line", row.line}, {"speed", row.speed}};
  if (table.type() == LibraryType::kRange) json["upper"] = row.upper;
  return json;
}

nlohmann::ordered_json ToJson(const Choice& choice) {
  nlohmann::ordered_json json = ToJson(choice.solution);
  if (choice.row != Choice::kNoRow) json["row"] = RowToJson(choice.solution.table(), choice.row);
  json["cu_fallback"] = choice.cu_fallback;
  json["xf32_fallback"] = choice.xf32_fallback;
  json["estimate"] = choice.estimate();
  if (choice.estimate()) json["estimate_reason"] = EstimateReason(choice);
  return json;
}

std::string JsonLine(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string Identity(const Solution& solution) {
  return absl::StrCat(solution.file(), "#", solution.position());
}

std::string Place(const Solution& solution, uint32_t line) {
  return solution.installed() ? std::string(solution.file())
                              : absl::StrCat(solution.file(), ":", line);
}

std::string DescribeTile(const Solution& solution) {
  const KernelSpec& spec = solution.spec();
  std::string text = absl::StrCat(spec.macro_tile_m, "x", spec.macro_tile_n, "x", spec.depth_u);
  if (spec.persistent()) {
    absl::StrAppend(&text, spec.stream_k() ? " Stream-K" : " persistent");
  } else if (spec.global_split_u == -1) {
    absl::StrAppend(&text, " split-K auto");
  } else if (spec.global_split_u > 1) {
    absl::StrAppend(&text, " split-K ", spec.global_split_u);
  }
  return text;
}

std::string Describe(const Row& row) {
  const auto bound = [](int64_t value) { return value == kUnbounded ? "" : absl::StrCat(value); };
  std::string text = "[";
  for (size_t i = 0; i < row.size.size(); ++i) {
    absl::StrAppend(&text, i == 0 ? "" : ", ", bound(row.size[i]));
    if (row.upper[i] != row.size[i] || row.size[i] == kUnbounded) {
      absl::StrAppend(&text, "..", bound(row.upper[i]));
    }
  }
  return text + "]";
}

std::string EstimateReason(const Choice& choice) {
  if (choice.predicted) return "ranked by a latency model";
  return choice.estimate() ? "the custom kernel's source was not given" : "";
}

}  // namespace gemmlogic::tools
