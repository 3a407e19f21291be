#include "query/prediction/machine.h"

#include <algorithm>
#include <cmath>

#include "gemmlogic/internal/enum_set.h"

namespace gemmlogic::prediction {
namespace {

constexpr double kMiB = 1 << 20;
constexpr double kNoMall = 1000;

using enum Generation;
using Generations = EnumSet<Generation>;

// Origami does not model the oldest generations, which get the nearest that it does.
constexpr Generations kOn90a = {kGcn, kCdna1, kCdna2};
constexpr Generations kOn942 = {kCdna3};
constexpr Generations kOn950 = {kCdna4};
constexpr Generations kOn1100 = {kRdna1And2, kRdna3};
constexpr Generations kOn1201 = {kRdna4};
constexpr Generations kOn1250 = {kGfx1250, kGfx1250Strict};
constexpr Generations kOnCdna = kOn90a | kOn942 | kOn950;

using Revisions = EnumSet<Revision>;
constexpr Revisions kIn7 = {Revision::kRocm71, Revision::kRocm72};
constexpr Revisions kIn2026 = {Revision::k2026};
constexpr Revisions kInAll = kIn7 | kIn2026;

// What upstream asks the driver for.
struct DriverFacts {
  double compute_ghz;
  double memory_ghz;
  double l2_bytes;
};

struct Constants {
  Revisions revisions;
  Generations generations;
  absl::string_view target;  // If this is not empty, the row is for that target alone.
  uint16_t chip_id;          // If this is not 0, the row is for that chip alone.
  // These three are in TB/s, the MALL's before kMallScale.
  double l2;
  double mall;
  double dram;
  int matrix_units;
  std::array<double, 3> curve;
  DriverFacts nominal;
  bool counts_conversions = false;
  bool has_measured_kernels = false;
};

// The first row that fits a device counts. A generation that no row names gets the last.
// clang-format off
constexpr Constants kMachines[] = {
    {kInAll,  kOn90a,  "",        0,      5.5,  1.2,     1.2,   4, {0, 0.03, 0},                   {1.7, 1.6, 8 * kMiB}},
    {kInAll,  kOn942,  "",        0,      17,   6,       4,     4, {0, 0.015, 0},                  {2.1, 1.3, 4 * kMiB}},
    {kIn7,    kOn950,  "",        0,      17,   7,       6,     4, {0, 0.008, 0},                  {2.2, 2.0, 4 * kMiB}, true, true},
    {kIn2026, kOn950,  "",        0x75a8, 8.5,  3.6,     2.55,  4, {-0.000098, 0.02011, 0},        {2.2, 2.0, 4 * kMiB}, true, true},
    {kIn2026, kOn950,  "",        0,      17,   7,       6,     4, {-0.000013, 0.00707, 0.027355}, {2.2, 2.0, 4 * kMiB}, true, true},
    {kIn7,    kOn1100, "gfx1151", 0,      2.47, 0.93,    0.215, 2, {0, 0.22, 0},                   {2.9, 1.0, 2 * kMiB}},
    {kInAll,  kOn1100, "",        0,      7.12, 3.48,    0.732, 2, {0, 0.11, 0},                   {2.5, 1.25, 6 * kMiB}, true},
    {kInAll,  kOn1201, "",        0,      5.74, 2.41,    0.464, 2, {0, 0.17, 0},                   {2.5, 1.25, 8 * kMiB}, true},
    {kInAll,  kOn1250, "",        0,      17,   kNoMall, 6,     4, {0, 0.016, 0},                  {2.4, 1.6, 4 * kMiB}, true},
};
// clang-format on

const Constants& ConstantsOf(const Device& device, Revision revision) {
  return *std::find_if(std::begin(kMachines), std::end(kMachines) - 1, [&](const Constants& row) {
    return row.revisions.contains(revision) &&
           row.generations.contains(device.target->generation) &&
           (row.target.empty() || row.target == device.target->name) &&
           (row.chip_id == 0 || row.chip_id == device.chip_id);
  });
}

using Types = EnumSet<DataType>;
constexpr Types kHalves = Types{DataType::kF16, DataType::kBf16};
constexpr Types kFloats8 =
    Types{DataType::kF8, DataType::kBf8, DataType::kF8Fnuz, DataType::kBf8Fnuz};

struct Latency {
  Generations generations;
  Types inputs;
  uint8_t m;
  uint8_t k;
  uint8_t cycles;
};

constexpr int kUsualLatency = 32;
constexpr Latency kOtherLatencies[] = {
    {kOn942 | kOn950 | kOn1201, kHalves, 16, 16, 16},
    {kOn950, kHalves, 16, 32, 16},
    {kOn942 | kOn950, kFloats8 | Types{DataType::kI8}, 16, 32, 16},
    {kOnCdna, Types{DataType::kF32}, 32, 2, 64},
    {kOnCdna, Types{DataType::kF32}, 32, 1, 64},
    {kOnCdna, Types{DataType::kF32}, 4, 1, 8},
    {kOnCdna, Types{DataType::kF64}, 4, 4, 16},
    {kOnCdna, Types{DataType::kI8}, 32, 4, 64},
    {kOnCdna, Types{DataType::kI8}, 4, 4, 8},
    {kOn90a | kOn942, kHalves, 32, 4, 64},
    {kOn90a | kOn942, kHalves, 4, 4, 8},
    {kOn90a, Types{DataType::kF16, DataType::kI8}, 32, 8, 64},
    {kOn90a, Types{DataType::kBf16}, 16, 16, 16},
    {kOn90a | kOn950, Types{DataType::kXf32}, 32, 8, 96},
    {kOn90a | kOn950, Types{DataType::kXf32}, 32, 16, 96},
    {kOn90a | kOn950, Types{DataType::kXf32}, 16, 16, 48},
    {kOn90a | kOn950, Types{DataType::kXf32}, 16, 32, 48},
    {kOn942, Types{DataType::kXf32}, 16, 32, 16},
    {kOn950, Types{DataType::kF64}, 16, 4, 64},
    {kOn950, kFloats8, 32, 64, 64},
    {kOn950, Types{DataType::kF6, DataType::kBf6, DataType::kF4}, 16, 128, 16},
    {kOn950, kHalves, 1, 64, 16},
    {kOn1201, kFloats8 | Types{DataType::kI8}, 16, 16, 8},
    {kOn1250, Types{DataType::kF32, DataType::kF64}, 16, 4, 16},
    {kOn1250, kHalves, 16, 32, 8},
    {kOn1250, kFloats8, 16, 64, 4},
    {kOn1250, kFloats8 | Types{DataType::kF6}, 16, 128, 8},
    {kOn1250, Types{DataType::kF4}, 16, 128, 4},
    {kOn1250, Types{DataType::kF4}, 32, 128, 8},
    {kOn1250, Types{DataType::kI8}, 16, 64, 8},
    {kOn1250, Types{DataType::kXf32}, 16, 32, 24},
};

}  // namespace

Revision RevisionOf(Behavior behavior) {
  if (!behavior.has(Switch::kEarlierLatencyModel)) return Revision::k2026;
  return behavior.has(Switch::kEarliestLatencyModel) ? Revision::kRocm71 : Revision::kRocm72;
}

Machine::Machine(const Device& device, Revision of)
    : revision(of), generation(device.target->generation) {
  constexpr double kMallScale = 1.21875121875121875122;
  constexpr double kFabricPerMemoryClock = 1.5;
  const Constants& constants = ConstantsOf(device, revision);
  const DriverFacts& facts = constants.nominal;
  const bool latest = revision == Revision::k2026;
  const bool counts_pairs = latest && device.target->has(Target::kCountsCuPairs);
  cus = static_cast<uint64_t>(std::max(device.cu_count, 1)) * (counts_pairs ? 2 : 1);
  xcds = latest ? std::clamp<uint64_t>(device.xcd_count, 1, cus) : device.target->xcd_count;
  lds_bytes = device.lds_bytes();
  l2_bytes = facts.l2_bytes;
  if (latest) {
    l2_rate = 1000 * constants.l2 / facts.compute_ghz;
    mall_rate = 1000 * kMallScale * constants.mall / (kFabricPerMemoryClock * facts.memory_ghz);
    dram_rate = 1000 * constants.dram / facts.memory_ghz;
  } else {  // The same rates from the driver's whole kHz, which decides their last bit.
    const double memory_khz = std::round(1e6 * facts.memory_ghz);
    l2_rate = 1e9 * constants.l2 / std::round(1e6 * facts.compute_ghz);
    mall_rate = 1e9 * (kMallScale * constants.mall) / (kFabricPerMemoryClock * memory_khz);
    dram_rate = 1e9 * constants.dram / memory_khz;
  }
  has_mall = constants.mall != kNoMall;
  matrix_units = constants.matrix_units;
  curve = constants.curve;
  counts_conversions = latest ? constants.counts_conversions : constants.has_measured_kernels;
  has_measured_kernels = constants.has_measured_kernels;
}

double Machine::BandwidthShare(uint64_t workgroups) const {
  if (workgroups > cus) return 1;
  const auto count = static_cast<double>(workgroups);
  // The parabolas turn negative beyond the CU counts that they were fitted to.
  return std::clamp((curve[0] * count + curve[1]) * count + curve[2], 0.001, 1.0);
}

double Machine::InstructionCycles(const std::array<uint64_t, 3>& shape, DataType input) const {
  int cycles = kUsualLatency;
  for (const Latency& latency : kOtherLatencies) {
    if (latency.m == shape[0] && latency.k == shape[2] &&
        latency.generations.contains(generation) && latency.inputs.contains(input)) {
      cycles = latency.cycles;
      break;
    }
  }
  return static_cast<double>(cycles) / matrix_units;
}

}  // namespace gemmlogic::prediction
