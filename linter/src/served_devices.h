// The devices on which a logic file is used.
#pragma once

#include <vector>

#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::lint {

// Returns the part that logic with this header is made for, and then the named devices that it
// serves. The header must have a target.
std::vector<Device> ServedDevices(const LogicHeader& header);

}  // namespace gemmlogic::lint
