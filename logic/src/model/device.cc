#include "gemmlogic/logic/device.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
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
  absl::StrAppend(&message, "; a new target is described as NAME,like=TARGET");
  return absl::InvalidArgumentError(message);
}

// A name and the settings after it. A number that is not given is 0.
struct DeviceText {
  std::string name;
  std::string like;
  int cus = 0;
  int chip_id = 0;
  int xcds = 0;
  int lds_bytes = 0;
  int wave = 0;
};

struct NumberSetting {
  absl::string_view prefix;
  int DeviceText::* member;
  int base;
  int most;
};

constexpr NumberSetting kNumberSettings[] = {{"cu=", &DeviceText::cus, 10, kMostCus},
                                             {"chip=", &DeviceText::chip_id, 16, UINT16_MAX},
                                             {"xcd=", &DeviceText::xcds, 10, kMostCus},
                                             {"lds=", &DeviceText::lds_bytes, 10, INT_MAX},
                                             {"wave=", &DeviceText::wave, 10, kMostCus}};

// Returns false if `setting` is none, or has a value out of its range.
bool ReadSetting(absl::string_view setting, DeviceText& text) {
  if (absl::ConsumePrefix(&setting, "like=")) {
    text.like = std::string(setting);
    return !setting.empty();
  }
  for (const auto& [prefix, member, base, most] : kNumberSettings) {
    if (!absl::ConsumePrefix(&setting, prefix)) continue;
    if (base == 16) absl::ConsumePrefix(&setting, "0x");
    const char* end = setting.data() + setting.size();
    const auto [rest, error] = std::from_chars(setting.data(), end, text.*member, base);
    return rest == end && error == std::errc() && text.*member > 0 && text.*member <= most;
  }
  return false;
}

absl::StatusOr<DeviceText> SplitDeviceText(absl::string_view whole) {
  std::vector<std::string> parts = absl::StrSplit(absl::AsciiStrToLower(whole), ',');
  for (std::string& part : parts) absl::StripAsciiWhitespace(&part);
  DeviceText text = {parts.front()};
  for (const std::string& setting : absl::MakeSpan(parts).subspan(1)) {
    if (ReadSetting(setting, text)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "'", setting, "' is not cu=COUNT, chip=HEX or xcd=COUNT with a number from 1 to ", kMostCus,
        ", lds=BYTES, or for a new target like=TARGET or wave=THREADS"));
  }
  return text;
}

// A target's name also names folders, where an underscore starts the CU count.
bool IsTargetName(absl::string_view name) {
  return !name.empty() && absl::ascii_isalpha(name.front()) && name != kAnyArchitecture &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '-'; }) &&
         std::ranges::count(NamedDevices(), name, &NamedDevice::name) == 0;
}

// An AMD target's name ends in two hexadecimal digits, so that gfx90a is {9, 0, 10}.
std::array<int, 3> IsaOfName(absl::string_view name, std::array<int, 3> otherwise) {
  if (!absl::ConsumePrefix(&name, "gfx") || name.size() < 3) return otherwise;
  const size_t major = name.size() - 2;
  std::array<int, 3> isa = {};
  const auto read = [](absl::string_view digits, int base, int& number) {
    return std::from_chars(digits.begin(), digits.end(), number, base).ptr == digits.end();
  };
  return read(name.substr(0, major), 10, isa[0]) && read(name.substr(major, 1), 16, isa[1]) &&
                 read(name.substr(major + 1), 16, isa[2])
             ? isa
             : otherwise;
}

absl::StatusOr<const Target*> AddDescribed(const DeviceText& text) {
  if (text.like.empty() || text.chip_id != 0 || !IsTargetName(text.name)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "'", text.name, "' cannot be described so: a target has a name of letters, digits and ",
        "dashes that is no product's, is `like` another, and may have cu, xcd, lds and wave"));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Target* like, ParseTarget(text.like));
  Target wanted = *like;
  wanted.name = text.name;
  wanted.isa = IsaOfName(text.name, like->isa);
  wanted.family = {};
  wanted.chip_ids = {};
  wanted.selects_by_chip_id = wanted.has_cu_fallback = false;
  wanted.features &= static_cast<uint16_t>(~Target::kAllChipIdsKnown);
  const std::pair<int Target::*, int> facts[] = {{&Target::cu_count, text.cus},
                                                 {&Target::xcd_count, text.xcds},
                                                 {&Target::lds_bytes, text.lds_bytes},
                                                 {&Target::wavefront_size, text.wave}};
  for (const auto& [member, given] : facts) {
    if (given != 0) wanted.*member = given;
  }
  if (wanted.xcd_count > wanted.cu_count) {
    return absl::InvalidArgumentError(absl::StrCat(text.name, " would have more XCDs than CUs"));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Target* target, AddTarget(wanted));
  const auto agrees = [&](const auto& fact) {
    return fact.second == 0 || fact.second == target->*fact.first;
  };
  if (target->generation == like->generation && std::ranges::all_of(facts, agrees)) return target;
  return absl::InvalidArgumentError(
      absl::StrCat(text.name, " is known already, with other facts; a device overrides its ",
                   "target's, as in ", text.name, ",cu=64,lds=32768"));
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

absl::StatusOr<const Target*> DescribeTarget(absl::string_view description) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const DeviceText text, SplitDeviceText(description));
  return AddDescribed(text);
}

absl::StatusOr<Device> ParseDevice(absl::string_view text) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const DeviceText given, SplitDeviceText(text));
  // The other settings stay the device's own, so that one device does not change the next.
  if (!given.like.empty() || given.wave != 0) {
    const std::string target = given.name.substr(0, given.name.find(':'));
    GEMMLOGIC_RETURN_IF_ERROR(
        AddDescribed({.name = target, .like = given.like, .wave = given.wave}).status());
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(Device device, ParsePart(given.name));
  if (given.cus != 0) {
    const Device resized = MakeDevice(*device.target, given.cus);
    const bool is_product = FindTarget(given.name) == nullptr;
    device = {device.target, given.cus, resized.xcd_count,
              is_product ? device.chip_id : resized.chip_id};
  }
  if (given.chip_id != 0) device.chip_id = static_cast<uint16_t>(given.chip_id);
  if (given.xcds != 0) device.xcd_count = given.xcds;
  if (given.lds_bytes != device.target->lds_bytes) device.lds_override = given.lds_bytes;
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
  if (device.lds_override != 0) absl::StrAppend(&name, ",lds=", device.lds_override);
  return name;
}

bool IsMi300a(const Device& device) {
  return device.cu_count == kMi300aCus && device.target->has_cu_fallback;
}

}  // namespace gemmlogic
