#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "choice_text.h"
#include "commands/commands.h"
#include "gemmlogic/logic/status_macros.h"
#include "launch/launch_options.h"
#include "nlohmann/json.hpp"
#include "shapes/problem_text.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using Json = nlohmann::ordered_json;

struct PlanArguments {
  LaunchOptions launch;
  std::string format;
};

absl::string_view BytesOf(const LaunchPlan& plan, const ArgumentField& field) {
  const uint8_t* bytes = plan.kernels()[field.kernel].argument_bytes.data() + field.offset;
  return {reinterpret_cast<const char*>(bytes), field.size};
}

// Why upstream might launch something else, or empty.
std::string Estimate(const PlannedShape& planned) {
  if (planned.choice->predicted) return EstimateReason(*planned.choice);
  return std::string(planned.plan.estimate);
}

Json AsJson(const Shape& shape, const PlannedShape& planned) {
  Json line = {{"device", ToJson(*shape.device)}, {"problem", ToJson(shape.problem)}};
  if (planned.choice) line["solution"] = ToJson(planned.choice->solution);
  if (!planned.status.ok()) {
    line["error"] = std::string(planned.status.message());
    return line;
  }
  if (const std::string estimate = Estimate(planned); !estimate.empty())
    line["estimate"] = estimate;
  line["required_workspace"] = planned.plan.workspace_bytes;
  Json& kernels = line["kernels"] = Json::array();
  for (const KernelLaunch& kernel : planned.plan.kernels()) {
    kernels.push_back({{"name", std::string(kernel.name())},
                       {"workgroup_size", kernel.workgroup_size},
                       {"num_workgroups", kernel.workgroups},
                       {"cluster", kernel.cluster},
                       {"shared_mem_bytes", 0},
                       {"args_size", kernel.argument_size},
                       {"args", Json::array()}});
  }
  for (const ArgumentField& field : planned.fields) {
    kernels[field.kernel]["args"].push_back({std::string(field.name), field.offset, field.size,
                                             absl::BytesToHexString(BytesOf(planned.plan, field))});
  }
  return line;
}

// The bytes as one little-endian number, and in decimal where that is how people think of it.
std::vector<std::string> ArgumentRow(const ArgumentField& field, absl::string_view bytes) {
  std::vector<std::string> row = {
      absl::StrCat(field.offset), std::string(field.name),
      absl::StrCat("0x", absl::BytesToHexString(std::string(bytes.rbegin(), bytes.rend())))};
  const std::string name = absl::AsciiStrToLower(field.name);
  const auto mentions = [&](const char* part) { return name.find(part) != std::string::npos; };
  if (bytes.size() == 4 && name != "alpha" && name != "beta" && !mentions("activation_") &&
      !mentions("activationarg") && !mentions("internal") && !mentions("magic")) {
    uint32_t value = 0;
    std::memcpy(&value, bytes.data(), sizeof(value));
    row.push_back(absl::StrCat(value));
  }
  return row;
}

std::string AsText(const Shape& shape, const PlannedShape& planned) {
  std::string text = Heading(shape, planned);
  if (!planned.status.ok())
    return absl::StrCat(text, "  refused: ", planned.status.message(), "\n");
  const LaunchPlan& plan = planned.plan;
  if (const std::string estimate = Estimate(planned); !estimate.empty()) {
    absl::StrAppend(&text, "  estimate: ", estimate, "\n");
  }
  absl::StrAppend(&text, "  workspace: ", plan.workspace_bytes, " bytes");
  if (plan.workspace_bytes > shape.problem.workspace) {
    absl::StrAppend(&text, ", more than the ", shape.problem.workspace, " on offer");
  }
  text += "\n";
  for (uint32_t index = 0; index < plan.kernel_count; ++index) {
    const KernelLaunch& kernel = plan.kernels()[index];
    absl::StrAppend(&text, "  kernel ", index + 1, ": ", kernel.name(), "\n    ",
                    absl::StrJoin(kernel.workgroups, "x"), " workgroups of ",
                    absl::StrJoin(kernel.workgroup_size, "x"), " threads");
    if (kernel.cluster[0] * kernel.cluster[1] > 1) {
      absl::StrAppend(&text, " in clusters of ", absl::StrJoin(kernel.cluster, "x"));
    }
    TextRows rows;
    for (const ArgumentField& field : planned.fields) {
      if (field.kernel == index) rows.push_back(ArgumentRow(field, BytesOf(plan, field)));
    }
    absl::StrAppend(&text, ", ", kernel.argument_size, " bytes of arguments\n",
                    TextTable(rows, "rllr", "    "));
  }
  return text;
}

absl::StatusOr<Answer> RunPlan(const PlanArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes,
                             arguments.launch.problems.ReadWithDevices());
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapePlanner planner, ShapePlanner::Open(arguments.launch, shapes));
  Answer answer = Answer::kYes;
  for (const Shape& shape : shapes) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const PlannedShape planned, planner.PlanShape(shape));
    if (planned.refused) answer = Answer::kNo;
    Print(arguments.format == "json" ? JsonLine(AsJson(shape, planned)) : AsText(shape, planned));
  }
  return answer;
}

}  // namespace

void AddPlan(Command& program) {
  Command command = program.Subcommand(
      "plan", "Show the kernels, grids and argument bytes that a GEMM launches, without a GPU",
      "gemmlogic plan examples/stream-k --device mi350x -r f32_r --compute_type xf32_r -m 256 "
      "-n 1856 -k 320 --batch_count 1492");
  auto& arguments = command.Keep<PlanArguments>();
  arguments.launch.AddTo(command);
  command.AddFormat(arguments.format, {"text", "json"});
  command.OnRun([&arguments] { return RunPlan(arguments); });
}

}  // namespace gemmlogic::tools
