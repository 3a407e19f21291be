#include "coverage/coverage.h"

#include <algorithm>

#include "gemmlogic/logic/status_macros.h"
#include "shapes/problem_options.h"

namespace gemmlogic::tools {
namespace {

bool IsForArchitecture(const Hardware& hardware, const Device& device) {
  return Serves({hardware.architecture}, device);
}

}  // namespace

std::vector<Device> DevicesOf(const Library& library) {
  const std::vector<Hardware> headers = library.hardware();
  std::vector<Device> devices;
  for (const NamedDevice& named : NamedDevices()) {
    if (std::any_of(headers.begin(), headers.end(), [&](const Hardware& header) {
          return IsForArchitecture(header, named.device);
        })) {
      devices.push_back(named.device);
    }
  }
  for (const Hardware& header : headers) {
    const Target* target = FindTarget(header.architecture);
    const auto is_served = [&](const Device& device) { return Serves(header, device); };
    if (target == nullptr || std::any_of(devices.begin(), devices.end(), is_served)) continue;
    Device& device = devices.emplace_back(MakeDevice(*target, header.cu_count));
    if (!header.chip_ids.empty()) device.chip_id = header.chip_ids.front();
  }
  return devices;
}

absl::StatusOr<DeviceCoverage> MeasureCoverage(const Library& library, const Selector& selector,
                                               absl::Span<const Shape> shapes) {
  const Device& device = selector.device();
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Table> tables, library.Tables());
  std::erase_if(tables,
                [&](const Table& table) { return !IsForArchitecture(table.hardware(), device); });
  std::vector<Shape> own;
  for (const Shape& shape : shapes) {
    if (shape.device.value_or(device) == device) own.emplace_back(shape).device.reset();
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(Selections selections, shapes.empty()
                                                        ? SelectSweep(selector)
                                                        : SelectShapes(selector, MergeEqual(own)));
  return DeviceCoverage{device, CountAdmission(selector, tables), TypeMatrix(selector, tables),
                        std::move(selections)};
}

}  // namespace gemmlogic::tools
