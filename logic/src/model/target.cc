#include "gemmlogic/logic/target.h"

#include <string>

#include "absl/strings/str_cat.h"

namespace gemmlogic {
namespace {

using enum Generation;

constexpr uint16_t kGfx906Ids[] = {0x66a1, 0x66a0, 0x66a2, 0x66a3, 0x66a4, 0x66a7, 0x66af};
constexpr uint16_t kGfx908Ids[] = {0x738c, 0x7380, 0x7388, 0x738e, 0x7390};
constexpr uint16_t kGfx90aIds[] = {0x740c, 0x7400, 0x7408, 0x740f, 0x7410};
constexpr uint16_t kGfx942Ids[] = {0x74a1, 0x74a0, 0x74a2, 0x74a3, 0x74a5, 0x74a8, 0x74a9,
                                   0x74b4, 0x74b5, 0x74b6, 0x74b9, 0x74bc, 0x74bd};
constexpr uint16_t kGfx950Ids[] = {0x75a0, 0x75a2, 0x75a3, 0x75a8, 0x75b0, 0x75b2, 0x75b3, 0x75b8};
constexpr uint16_t kGfx1100Ids[] = {0x744c, 0x7448, 0x745e};
constexpr uint16_t kGfx1101Ids[] = {0x747e, 0x7470};
constexpr uint16_t kGfx1102Ids[] = {0x7480, 0x7483, 0x7489};
constexpr uint16_t kGfx1200Ids[] = {0x7590};
constexpr uint16_t kGfx1201Ids[] = {0x7550, 0x7551};

constexpr int kKiB = 1024;

// clang-format off
constexpr Target kTargets[] = {
    // name            family          generation      ISA         wave LDS      CUs  XCDs chip ids
    {"gfx803",         "r9nano",       kGcn,           {8, 0, 3},  64, 64 * kKiB,  64,  1, {}},
    {"gfx900",         "vega10",       kGcn,           {9, 0, 0},  64, 64 * kKiB,  64,  1, {}},
    {"gfx906",         "vega20",       kGcn,           {9, 0, 6},  64, 64 * kKiB,  60,  1, kGfx906Ids},
    {"gfx908",         "arcturus",     kCdna1,         {9, 0, 8},  64, 64 * kKiB,  120, 1, kGfx908Ids},
    {"gfx90a",         "aldebaran",    kCdna2,         {9, 0, 10}, 64, 64 * kKiB,  110, 1, kGfx90aIds},
    {"gfx940",         "aquavanjaram", kCdna3,         {9, 4, 0},  64, 64 * kKiB,  304, 8, kGfx942Ids},
    {"gfx941",         "aquavanjaram", kCdna3,         {9, 4, 1},  64, 64 * kKiB,  304, 8, kGfx942Ids},
    {"gfx942",         "aquavanjaram", kCdna3,         {9, 4, 2},  64, 64 * kKiB,  304, 8, kGfx942Ids,
                                                       /*selects_by_chip_id=*/false, /*has_cu_fallback=*/true},
    {"gfx950",         "",             kCdna4,         {9, 5, 0},  64, 160 * kKiB, 256, 8, kGfx950Ids,
                                                       /*selects_by_chip_id=*/true},
    {"gfx1010",        "navi10",       kRdna1And2,     {10, 1, 0}, 32, 64 * kKiB,  20,  1, {}},
    {"gfx1011",        "navi12",       kRdna1And2,     {10, 1, 1}, 32, 64 * kKiB,  20,  1, {}},
    {"gfx1012",        "navi14",       kRdna1And2,     {10, 1, 2}, 32, 64 * kKiB,  11,  1, {}},
    {"gfx1030",        "navi21",       kRdna1And2,     {10, 3, 0}, 32, 64 * kKiB,  40,  1, {}},
    {"gfx1100",        "navi31",       kRdna3,         {11, 0, 0}, 32, 64 * kKiB,  48,  1, kGfx1100Ids},
    {"gfx1101",        "navi32",       kRdna3,         {11, 0, 1}, 32, 64 * kKiB,  30,  1, kGfx1101Ids},
    {"gfx1102",        "navi33",       kRdna3,         {11, 0, 2}, 32, 64 * kKiB,  16,  1, kGfx1102Ids},
    {"gfx1103",        "",             kRdna3,         {11, 0, 3}, 32, 64 * kKiB,  6,   1, {}},
    {"gfx1150",        "",             kRdna3,         {11, 5, 0}, 32, 64 * kKiB,  8,   1, {}},
    {"gfx1151",        "",             kRdna3,         {11, 5, 1}, 32, 64 * kKiB,  20,  1, {}},
    {"gfx1152",        "",             kRdna3,         {11, 5, 2}, 32, 64 * kKiB,  4,   1, {}},
    {"gfx1153",        "",             kRdna3,         {11, 5, 3}, 32, 64 * kKiB,  2,   1, {}},
    {"gfx1200",        "",             kRdna4,         {12, 0, 0}, 32, 64 * kKiB,  16,  1, kGfx1200Ids},
    {"gfx1201",        "",             kRdna4,         {12, 0, 1}, 32, 64 * kKiB,  32,  1, kGfx1201Ids},
    {"gfx1250",        "gfx1250v0",    kGfx1250,       {12, 5, 0}, 32, 320 * kKiB, 256, 8, {}},
    {"gfx1250-strict", "",             kGfx1250Strict, {12, 5, 0}, 32, 320 * kKiB, 256, 8, {}},
};
// clang-format on

}  // namespace

absl::Span<const Target> Targets() { return kTargets; }

const Target* FindTarget(absl::string_view name) {
  name = name.substr(0, name.find(':'));
  for (const Target& target : kTargets) {
    if (target.name == name) return &target;
  }
  return nullptr;
}

absl::StatusOr<const Target*> ParseTarget(absl::string_view name) {
  if (const Target* target = FindTarget(name)) return target;
  std::string message = absl::StrCat("unknown target '", name, "'; the targets are");
  for (const Target& target : kTargets) absl::StrAppend(&message, " ", target.name);
  return absl::InvalidArgumentError(message);
}

}  // namespace gemmlogic
