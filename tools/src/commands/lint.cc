#include "commands/commands.h"

namespace gemmlogic::tools {

void AddLint(Command& /*program*/) {}

}  // namespace gemmlogic::tools
