#include "commands/commands.h"

namespace gemmlogic::tools {

void AddShow(Command& /*program*/) {}

}  // namespace gemmlogic::tools
