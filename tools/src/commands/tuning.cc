#include "commands/commands.h"

namespace gemmlogic::tools {

void AddTuning(Command& /*program*/) {}

}  // namespace gemmlogic::tools
