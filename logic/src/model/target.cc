#include "gemmlogic/logic/target.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/limits.h"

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

// The features that the targets of a generation have in common.
constexpr uint16_t kOnGcn = Target::kRunsWave64;
constexpr uint16_t kOnCdna = Target::kRunsWave64 | Target::kAllChipIdsKnown;
constexpr uint16_t kOnCdna4 = kOnCdna | Target::kTiledBlockScales;
constexpr uint16_t kOnRdna = Target::kRunsWave64 | Target::kCountsCuPairs;
constexpr uint16_t kOnRdna3 = kOnRdna | Target::kWholeRowInputs;
constexpr uint16_t kOnRdna4 =
    kOnRdna | Target::kThreeAxisGrid | Target::kExpertScheduling | Target::kShortGridAxes;
constexpr uint16_t kOn1250 = Target::kThreeAxisGrid;

// Values of the columns Target::selects_by_chip_id and Target::has_cu_fallback.
constexpr bool kYes = true;
constexpr bool kNo = false;

// clang-format off
constexpr Target kTargets[] = {
    // name            family          generation      ISA         wave LDS      CUs  XCDs chip ids   by id CU f. features
    {"gfx803",         "r9nano",       kGcn,           {8, 0, 3},  64, 64 * kKiB,  64,  1, {},          kNo,  kNo,  kOnGcn},
    {"gfx900",         "vega10",       kGcn,           {9, 0, 0},  64, 64 * kKiB,  64,  1, {},          kNo,  kNo,  kOnGcn},
    {"gfx906",         "vega20",       kGcn,           {9, 0, 6},  64, 64 * kKiB,  60,  1, kGfx906Ids,  kNo,  kNo,  kOnGcn},
    {"gfx908",         "arcturus",     kCdna1,         {9, 0, 8},  64, 64 * kKiB,  120, 1, kGfx908Ids,  kNo,  kNo,  kOnCdna},
    {"gfx90a",         "aldebaran",    kCdna2,         {9, 0, 10}, 64, 64 * kKiB,  110, 1, kGfx90aIds,  kNo,  kNo,  kOnCdna},
    {"gfx940",         "aquavanjaram", kCdna3,         {9, 4, 0},  64, 64 * kKiB,  304, 8, kGfx942Ids,  kNo,  kNo,  kOnCdna},
    {"gfx941",         "aquavanjaram", kCdna3,         {9, 4, 1},  64, 64 * kKiB,  304, 8, kGfx942Ids,  kNo,  kNo,  kOnCdna},
    {"gfx942",         "aquavanjaram", kCdna3,         {9, 4, 2},  64, 64 * kKiB,  304, 8, kGfx942Ids,  kNo,  kYes, kOnCdna},
    {"gfx950",         "",             kCdna4,         {9, 5, 0},  64, 160 * kKiB, 256, 8, kGfx950Ids,  kYes, kNo,  kOnCdna4},
    {"gfx1010",        "navi10",       kRdna1And2,     {10, 1, 0}, 32, 64 * kKiB,  20,  1, {},          kNo,  kNo,  kOnRdna},
    {"gfx1011",        "navi12",       kRdna1And2,     {10, 1, 1}, 32, 64 * kKiB,  20,  1, {},          kNo,  kNo,  kOnRdna},
    {"gfx1012",        "navi14",       kRdna1And2,     {10, 1, 2}, 32, 64 * kKiB,  11,  1, {},          kNo,  kNo,  kOnRdna},
    {"gfx1030",        "navi21",       kRdna1And2,     {10, 3, 0}, 32, 64 * kKiB,  40,  1, {},          kNo,  kNo,  kOnRdna},
    {"gfx1100",        "navi31",       kRdna3,         {11, 0, 0}, 32, 64 * kKiB,  48,  1, kGfx1100Ids, kNo,  kNo,  kOnRdna3},
    {"gfx1101",        "navi32",       kRdna3,         {11, 0, 1}, 32, 64 * kKiB,  30,  1, kGfx1101Ids, kNo,  kNo,  kOnRdna3},
    {"gfx1102",        "navi33",       kRdna3,         {11, 0, 2}, 32, 64 * kKiB,  16,  1, kGfx1102Ids, kNo,  kNo,  kOnRdna3},
    {"gfx1103",        "",             kRdna3,         {11, 0, 3}, 32, 64 * kKiB,  6,   1, {},          kNo,  kNo,  kOnRdna3},
    {"gfx1150",        "",             kRdna3,         {11, 5, 0}, 32, 64 * kKiB,  8,   1, {},          kNo,  kNo,  kOnRdna3},
    {"gfx1151",        "",             kRdna3,         {11, 5, 1}, 32, 64 * kKiB,  20,  1, {},          kNo,  kNo,  kOnRdna3},
    {"gfx1152",        "",             kRdna3,         {11, 5, 2}, 32, 64 * kKiB,  4,   1, {},          kNo,  kNo,  kOnRdna3},
    {"gfx1153",        "",             kRdna3,         {11, 5, 3}, 32, 64 * kKiB,  2,   1, {},          kNo,  kNo,  kOnRdna3},
    {"gfx1200",        "",             kRdna4,         {12, 0, 0}, 32, 64 * kKiB,  16,  1, kGfx1200Ids, kNo,  kNo,  kOnRdna4},
    {"gfx1201",        "",             kRdna4,         {12, 0, 1}, 32, 64 * kKiB,  32,  1, kGfx1201Ids, kNo,  kNo,  kOnRdna4},
    {"gfx1250",        "gfx1250v0",    kGfx1250,       {12, 5, 0}, 32, 320 * kKiB, 256, 8, {},          kNo,  kNo,  kOn1250},
    {"gfx1250v0",      "",             kGfx1250,       {12, 5, 0}, 32, 320 * kKiB, 256, 8, {},          kNo,  kNo,  kOn1250},
    {"gfx1250-strict", "",             kGfx1250Strict, {12, 5, 0}, 32, 320 * kKiB, 256, 8, {},          kNo,  kNo,  kOn1250},
    {"generic",        "",             kGeneric,       {0, 0, 0},  1,  0,          1,   1, {},          kNo,  kNo,  Target::kHostKernelsOnly},
};
// clang-format on

// The built-in rows with room for more. A row is complete before `count` takes it in, and is never
// changed, so readers need no lock.
struct TargetTable {
  constexpr TargetTable() { std::ranges::copy(kTargets, rows); }

  Target rows[std::size(kTargets) + limits::kDescribedTargets] = {};
  char added_names[limits::kDescribedTargets][limits::kTargetNameBytes] = {};
  std::atomic<size_t> count = std::size(kTargets);
  std::mutex adding;
};

constinit TargetTable all_targets;

}  // namespace

absl::Span<const Target> Targets() { return {all_targets.rows, all_targets.count}; }

absl::StatusOr<const Target*> AddTarget(const Target& target) {
  const std::lock_guard lock(all_targets.adding);
  if (const Target* known = FindTarget(target.name)) return known;
  const size_t added = all_targets.count - std::size(kTargets);
  if (added == limits::kDescribedTargets || target.name.size() > limits::kTargetNameBytes) {
    return absl::InvalidArgumentError(absl::StrCat(
        "at most ", limits::kDescribedTargets, " targets can be described, with names ",
        "of up to ", limits::kTargetNameBytes, " bytes"));
  }
  char* const name = all_targets.added_names[added];
  Target& row = all_targets.rows[all_targets.count] = target;
  row.name = {name, target.name.copy(name, limits::kTargetNameBytes)};
  ++all_targets.count;
  return &row;
}

const Target* FindTarget(absl::string_view name) {
  name = name.substr(0, name.find(':'));
  for (const Target& target : Targets()) {
    if (target.name == name) return &target;
  }
  return nullptr;
}

absl::StatusOr<const Target*> ParseTarget(absl::string_view name) {
  if (const Target* target = FindTarget(name)) return target;
  std::string message = absl::StrCat("unknown target '", name, "'; the targets are");
  for (const Target& target : Targets()) absl::StrAppend(&message, " ", target.name);
  return absl::InvalidArgumentError(message);
}

}  // namespace gemmlogic
