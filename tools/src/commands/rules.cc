#include "commands/commands.h"

namespace gemmlogic::tools {

void AddRules(Command& /*program*/) {}

}  // namespace gemmlogic::tools
