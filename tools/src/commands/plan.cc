#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "commands/commands.h"
#include "gemmlogic/logic/status_macros.h"
#include "launch_arguments.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

struct PlanArguments {
  LaunchArguments launch;
  std::string format;
};

// The bytes as one little-endian number, and in decimal where that is how people think of it.
std::vector<std::string> ArgumentRow(const ArgumentField& field, absl::string_view bytes) {
  std::vector<std::string> row = {
      absl::StrCat(field.offset), std::string(field.name),
      absl::StrCat("0x", absl::BytesToHexString(std::string(bytes.rbegin(), bytes.rend())))};
  const std::string name = absl::AsciiStrToLower(field.name);
  const auto mentions = [&](const char* part) { return name.find(part) != std::string::npos; };
  if (bytes.size() == sizeof(uint32_t) && name != "alpha" && name != "beta" &&
      !mentions("activation_") && !mentions("activationarg") && !mentions("internal") &&
      !mentions("magic")) {
    uint32_t value = 0;
    std::memcpy(&value, bytes.data(), sizeof(value));
    row.push_back(absl::StrCat(value));
  }
  return row;
}

std::string AsText(const analysis::PlannedShape& planned) {
  const analysis::Shape& shape = planned.shape;
  std::string text = Heading(planned);
  if (!planned.status.ok())
    return absl::StrCat(text, "  refused: ", planned.status.message(), "\n");
  const LaunchPlan& plan = planned.plan;
  if (!planned.estimate.empty()) {
    absl::StrAppend(&text, "  estimate: ", planned.estimate, "\n");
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
      if (field.kernel == index) rows.push_back(ArgumentRow(field, planned.BytesOf(field)));
    }
    absl::StrAppend(&text, ", ", kernel.argument_size, " bytes of arguments\n",
                    TextTable(rows, "rllr", "    "));
  }
  return text;
}

absl::StatusOr<Answer> RunPlan(const PlanArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::PackedShapeList list,
                             arguments.launch.problems.ReadWithDevices());
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::ShapePlanner planner,
                             arguments.launch.OpenPlanner(list.shapes));
  Answer answer = Answer::kYes;
  for (size_t i = 0; i < planner.size(); ++i) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::PlannedShape planned, planner.PlanShape(i));
    if (arguments.launch.IsRefusal(planned)) answer = Answer::kNo;
    Print(arguments.format == "json" ? PlanJson(planned) : AsText(planned));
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
