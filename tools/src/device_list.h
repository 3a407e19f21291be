// The devices that --device can name: products, their partitions, and bare targets.
#pragma once

#include <string>

namespace gemmlogic::tools {

// Returns the devices as a table for a terminal.
std::string DeviceListText();
// Returns a line of JSON for each device.
std::string DeviceListJson();

}  // namespace gemmlogic::tools
