#include "commands/commands.h"

namespace gemmlogic::tools {

void AddRun(Command& /*program*/) {}

}  // namespace gemmlogic::tools
