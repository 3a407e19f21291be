#include "device_list.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/json_line.h"
#include "gemmlogic/logic/device.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

struct Entry {
  std::string name;
  std::string description;
  Device device;
};

std::vector<Entry> Entries() {
  std::vector<Entry> entries;
  for (const auto& [name, description, device] : NamedDevices()) {
    entries.push_back({std::string(name), std::string(description), device});
  }
  for (const Target& target : Targets()) {
    const Device device = MakeDevice(target);
    const std::string part = DeviceName(device);
    entries.push_back({std::string(target.name),
                       target.has(Target::kHostKernelsOnly) ? "Any device, for host kernels"
                       : part == target.name                ? "The target's standard part"
                                                            : "The same as " + part,
                       device});
  }
  return entries;
}

std::string ChipId(const Device& device) {
  return device.chip_id == 0 ? "" : absl::StrCat(absl::Hex(device.chip_id));
}

}  // namespace

std::string DeviceListText() {
  TextRows rows = {{"name", "target", "CUs", "XCDs", "chip", "LDS KiB", "description"}};
  for (const auto& [name, description, device] : Entries()) {
    rows.push_back({name, std::string(device.target->name), absl::StrCat(device.cu_count),
                    absl::StrCat(device.xcd_count), ChipId(device),
                    absl::StrCat(device.target->lds_bytes / 1024), description});
  }
  return TextTable(rows, "llrrlr") +
         "\nOn Radeon parts the CU count is HIP's, which counts pairs.\n"
         "Any other part: gfx950,cu=128,chip=75a8,xcd=4 or generic,cu=132,lds=232448\n"
         "A new target: gfx1260,like=gfx1250,cu=320, or `targets` in .gemmlogic.yaml\n";
}

std::string DeviceListJson() {
  std::string text;
  for (const auto& [name, description, device] : Entries()) {
    text += JsonLine({{"name", name},
                      {"arch", std::string(device.target->name)},
                      {"cu", device.cu_count},
                      {"xcd", device.xcd_count},
                      {"chip", device.chip_id == 0 ? nlohmann::ordered_json()
                                                   : nlohmann::ordered_json(ChipId(device))},
                      {"lds_bytes", device.target->lds_bytes},
                      {"description", description}});
  }
  return text;
}

}  // namespace gemmlogic::tools
