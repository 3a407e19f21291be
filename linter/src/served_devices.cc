#include "served_devices.h"

#include "gemmlogic/selector/predicates.h"

namespace gemmlogic::lint {

std::vector<Device> ServedDevices(const LogicHeader& header) {
  std::vector<Device> devices = {MakeDevice(*header.target, header.cu_count)};
  if (!header.chip_ids.empty()) devices.front().chip_id = header.chip_ids.front();
  for (const NamedDevice& named : NamedDevices()) {
    if (Serves(HardwareOf(header), named.device)) devices.push_back(named.device);
  }
  return devices;
}

}  // namespace gemmlogic::lint
