#include "commands/commands.h"

namespace gemmlogic::tools {

void AddPlan(Command& /*program*/) {}

}  // namespace gemmlogic::tools
