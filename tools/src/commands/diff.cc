#include "commands/commands.h"

namespace gemmlogic::tools {

void AddDiff(Command& /*program*/) {}

}  // namespace gemmlogic::tools
