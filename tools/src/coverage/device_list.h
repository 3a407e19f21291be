// The devices that --device can name: products, their partitions, and bare targets.
#pragma once

#include <string>

namespace gemmlogic::tools {

std::string DeviceListText();
// One line a device.
std::string DeviceListJson();

}  // namespace gemmlogic::tools
