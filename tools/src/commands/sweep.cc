#include "gemmlogic/analysis/sweep.h"

#include <algorithm>
#include <string>
#include <vector>

#include "commands/commands.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "problem_options.h"
#include "sweep/formats.h"

namespace gemmlogic::tools {
namespace {

struct SweepArguments {
  std::string library_name;
  LibraryArguments library;
  std::vector<Device> devices;
  std::vector<analysis::FieldSetting> settings;
  std::string format;
};

absl::StatusOr<Answer> RunSweep(const SweepArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::SweptProblem swept, MakeSweptProblem(arguments.settings));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions options,
                             arguments.library.ParseFor(arguments.library_name));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const analysis::Sweep sweep,
      analysis::Sweep::Open(arguments.library_name, std::move(swept), arguments.devices, options,
                            PrintedNotes().list()));
  if (arguments.format == "html") {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string page,
                               FormatSweepHtml(sweep, arguments.library_name));
    Print(page);
  } else if (arguments.format == "json") {
    GEMMLOGIC_RETURN_IF_ERROR(PrintSweepJson(sweep));
  } else if (arguments.format == "csv") {
    GEMMLOGIC_RETURN_IF_ERROR(PrintSweepCsv(sweep));
  } else {
    GEMMLOGIC_RETURN_IF_ERROR(PrintSweepText(sweep));
  }
  return Answer::kYes;
}

}  // namespace

void AddSweep(Command& program) {
  Command command = program.Subcommand(
      "sweep", "Show where the kernel changes as a size grows",
      "gemmlogic sweep examples/logic --device mi300x -m 4096 -n 1:8192 -k 4096\n"
      "gemmlogic sweep examples/logic --device mi300x --device mi350x -m 64:8192:64 -n 64:8192:64 "
      "-k 4096 --format html");
  auto& arguments = command.Keep<SweepArguments>();
  command.Add("LIB", arguments.library_name, kLibraryHelp).Required();
  const auto add_device = [&arguments](absl::string_view name) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Device device, ParseDevice(name));
    if (std::ranges::count(arguments.devices, device) == 0) arguments.devices.push_back(device);
    return absl::OkStatus();
  };
  command.Add("--device", add_device, "A product or target; several stand side by side")
      .ValueName("DEVICE")
      .Repeatable()
      .Required();
  command.AddFormat(arguments.format, {"text", "json", "csv", "html"});
  arguments.library.AddTo(command);
  // The values are checked when they are all there, as any size may turn out to be a range.
  AddProblemFields(command, "The problem; one or two sizes are FIRST:LAST[:STEP] or a list",
                   /*check=*/false, arguments.settings);
  command.OnRun([&arguments] { return RunSweep(arguments); });
}

}  // namespace gemmlogic::tools
