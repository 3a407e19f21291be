#include <string>

#include "commands/commands.h"
#include "device_list.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"

namespace gemmlogic::tools {

void AddDevices(Command& program) {
  Command command = program.Subcommand("devices", "List the devices that --device can name",
                                       "gemmlogic devices --format json");
  auto& format = command.Keep<std::string>();
  command.AddFormat(format, {"text", "json"});
  command.OnRun([&format]() -> absl::StatusOr<Answer> {
    GEMMLOGIC_RETURN_IF_ERROR(DescribeConfiguredTargets({"."}));
    Print(format == "json" ? DeviceListJson() : DeviceListText());
    return Answer::kYes;
  });
}

}  // namespace gemmlogic::tools
