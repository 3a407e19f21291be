#include "commands/commands.h"

namespace gemmlogic::tools {

void AddCheckTile(Command& /*program*/) {}

}  // namespace gemmlogic::tools
