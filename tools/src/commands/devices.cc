#include "commands/commands.h"

namespace gemmlogic::tools {

void AddDevices(Command& /*program*/) {}

}  // namespace gemmlogic::tools
