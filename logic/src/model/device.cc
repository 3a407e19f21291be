#include "gemmlogic/logic/device.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

constexpr int kMi300aCus = 228;
constexpr int kMostCus = 65535;

uint16_t StandardChipId(const Target& target) {
  return target.chip_ids.empty() ? 0 : target.chip_ids.front();
}

absl::Status UnknownDevice(absl::string_view name) {
  std::string message = absl::StrCat("unknown device '", name, "'; the products are");
  for (const NamedDevice& named : NamedDevices()) absl::StrAppend(&message, " ", named.name);
  absl::StrAppend(&message, ", and the targets");
  for (const Target& target : Targets()) absl::StrAppend(&message, " ", target.name);
  return absl::InvalidArgumentError(message);
}

// The number of "name=number", or 0 if `setting` is no such thing.
int SettingValue(absl::string_view setting, absl::string_view name, int base) {
  if (!absl::ConsumePrefix(&setting, name) || !absl::ConsumePrefix(&setting, "=")) return 0;
  if (base == 16) absl::ConsumePrefix(&setting, "0x");
  int value = 0;
  const char* end = setting.data() + setting.size();
  const bool whole = std::from_chars(setting.data(), end, value, base).ptr == end;
  return whole && value > 0 && value <= kMostCus ? value : 0;
}

absl::Status CheckFeatures(absl::string_view target) {
  const std::vector<absl::string_view> parts = absl::StrSplit(target, ':');
  for (absl::string_view feature : absl::MakeSpan(parts).subspan(1)) {
    if (feature != "xnack+" && feature != "xnack-" && feature != "sramecc+" &&
        feature != "sramecc-") {
      return absl::InvalidArgumentError(absl::StrCat(
          "unknown feature '", feature, "'; the features are xnack+ xnack- sramecc+ sramecc-"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Device> ParsePart(absl::string_view name) {
  for (const NamedDevice& named : NamedDevices()) {
    if (named.name == name) return named.device;
  }
  const Target* target = FindTarget(name);
  if (target == nullptr) return UnknownDevice(name);
  GEMMLOGIC_RETURN_IF_ERROR(CheckFeatures(name));
  return MakeDevice(*target);
}

}  // namespace

absl::Span<const NamedDevice> NamedDevices() {
  const auto part = [](absl::string_view target, int cus, int xcds, uint16_t chip_id) {
    return Device{FindTarget(target), cus, xcds, chip_id};
  };
  const auto standard = [](absl::string_view name) {
    const Target& target = *FindTarget(name);
    return Device{&target, target.cu_count, target.xcd_count, StandardChipId(target)};
  };
  static const auto devices = std::to_array<NamedDevice>({
      {"mi100", "Instinct MI100", standard("gfx908")},
      {"mi250x", "Instinct MI250X, one die", standard("gfx90a")},
      {"mi250", "Instinct MI250, one die", part("gfx90a", 104, 1, 0x740c)},
      {"mi210", "Instinct MI210", part("gfx90a", 104, 1, 0x740f)},
      {"mi300x", "Instinct MI300X", standard("gfx942")},
      {"mi300x-dpx", "MI300X, one of 2 partitions", part("gfx942", 152, 4, 0x74a1)},
      {"mi300x-qpx", "MI300X, one of 4 partitions", part("gfx942", 76, 2, 0x74a1)},
      {"mi300x-cpx", "MI300X, one of 8 partitions", part("gfx942", 38, 1, 0x74a1)},
      {"mi300a", "Instinct MI300A", part("gfx942", kMi300aCus, 6, 0x74a0)},
      {"mi300a-tpx", "MI300A, one of 3 partitions", part("gfx942", 76, 2, 0x74a0)},
      {"mi300a-cpx", "MI300A, one of 6 partitions", part("gfx942", 38, 1, 0x74a0)},
      {"mi308x", "Instinct MI308X", part("gfx942", 80, 4, 0x74a2)},
      {"mi308x-cpx", "MI308X, one of 4 partitions", part("gfx942", 20, 1, 0x74a2)},
      {"mi325x", "Instinct MI325X", part("gfx942", 304, 8, 0x74a5)},
      {"mi350x", "Instinct MI350X", standard("gfx950")},
      {"mi350x-dpx", "MI350X, one of 2 partitions", part("gfx950", 128, 4, 0x75a0)},
      {"mi350x-qpx", "MI350X, one of 4 partitions", part("gfx950", 64, 2, 0x75a0)},
      {"mi350x-cpx", "MI350X, one of 8 partitions", part("gfx950", 32, 1, 0x75a0)},
      {"mi355x", "Instinct MI355X", part("gfx950", 256, 8, 0x75a3)},
      {"mi355x-dpx", "MI355X, one of 2 partitions", part("gfx950", 128, 4, 0x75a3)},
      {"mi355x-qpx", "MI355X, one of 4 partitions", part("gfx950", 64, 2, 0x75a3)},
      {"mi355x-cpx", "MI355X, one of 8 partitions", part("gfx950", 32, 1, 0x75a3)},
      {"mi350p", "Instinct MI350P", part("gfx950", 128, 4, 0x75a8)},
      {"mi455x", "Instinct MI455X", standard("gfx1250")},
      {"rx7900xtx", "Radeon RX 7900 XTX", standard("gfx1100")},
      {"rx7800xt", "Radeon RX 7800 XT", standard("gfx1101")},
      {"rx7600", "Radeon RX 7600", standard("gfx1102")},
      {"rx9060xt", "Radeon RX 9060 XT", standard("gfx1200")},
      {"rx9070xt", "Radeon RX 9070 XT", standard("gfx1201")},
  });
  return devices;
}

Device MakeDevice(const Target& target, int cu_count) {
  if (cu_count == 0) cu_count = target.cu_count;
  for (const NamedDevice& named : NamedDevices()) {
    if (named.device.target == &target && named.device.cu_count == cu_count) return named.device;
  }
  const int cus_per_xcd = target.cu_count / target.xcd_count;
  const int xcds = std::clamp(cu_count / cus_per_xcd, 1, target.xcd_count);
  return {&target, cu_count, xcds, StandardChipId(target)};
}

absl::StatusOr<Device> ParseDevice(absl::string_view text) {
  const std::string lower = absl::AsciiStrToLower(text);
  std::vector<absl::string_view> parts = absl::StrSplit(lower, ',');
  for (absl::string_view& part : parts) part = absl::StripAsciiWhitespace(part);
  GEMMLOGIC_ASSIGN_OR_RETURN(Device device, ParsePart(parts.front()));

  int cus = 0;
  int chip_id = 0;
  int xcds = 0;
  for (absl::string_view setting : absl::MakeSpan(parts).subspan(1)) {
    if (const int count = SettingValue(setting, "cu", 10)) {
      cus = count;
    } else if (const int id = SettingValue(setting, "chip", 16)) {
      chip_id = id;
    } else if (const int dies = SettingValue(setting, "xcd", 10)) {
      xcds = dies;
    } else {
      return absl::InvalidArgumentError(absl::StrCat(
          "'", setting, "' is not cu=COUNT, chip=HEX or xcd=COUNT with a number from 1 to ",
          kMostCus));
    }
  }
  if (cus != 0) {
    const Device resized = MakeDevice(*device.target, cus);
    const bool is_product = FindTarget(parts.front()) == nullptr;
    device = {device.target, cus, resized.xcd_count, is_product ? device.chip_id : resized.chip_id};
  }
  if (chip_id != 0) device.chip_id = static_cast<uint16_t>(chip_id);
  if (xcds != 0) device.xcd_count = xcds;
  return device;
}

std::string DeviceName(const Device& device) {
  for (const NamedDevice& named : NamedDevices()) {
    if (named.device == device) return std::string(named.name);
  }
  std::string name(device.target->name);
  if (device.cu_count != device.target->cu_count) absl::StrAppend(&name, ",cu=", device.cu_count);
  const Device usual = MakeDevice(*device.target, device.cu_count);
  if (device.chip_id != usual.chip_id) absl::StrAppend(&name, ",chip=", absl::Hex(device.chip_id));
  if (device.xcd_count != usual.xcd_count) absl::StrAppend(&name, ",xcd=", device.xcd_count);
  return name;
}

bool IsMi300a(const Device& device) {
  return device.cu_count == kMi300aCus && device.target->has_cu_fallback;
}

}  // namespace gemmlogic
