#include "commands/commands.h"

namespace gemmlogic::tools {

void AddSelect(Command& /*program*/) {}

}  // namespace gemmlogic::tools
