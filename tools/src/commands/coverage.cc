#include "commands/commands.h"

namespace gemmlogic::tools {

void AddCoverage(Command& /*program*/) {}

}  // namespace gemmlogic::tools
