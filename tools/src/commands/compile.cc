#include "commands/commands.h"

namespace gemmlogic::tools {

void AddCompile(Command& /*program*/) {}

}  // namespace gemmlogic::tools
