#include "query/prediction/machine.h"

#include <algorithm>

namespace gemmlogic::prediction {
namespace {

constexpr double kMiB = 1 << 20;
constexpr double kNoMall = 1000;

struct Constants {
  // In TB/s, the MALL's before kMallScale.
  double l2;
  double mall;
  double dram;
  int matrix_units;
  std::array<double, 3> curve;
  DriverFacts nominal;
};

constexpr Constants kCdna2 = {5.5, 1.2, 1.2, 4, {0, 0.03, 0}, {1.7, 1.6, 8 * kMiB}};
constexpr Constants kCdna3 = {17, 6, 4, 4, {0, 0.015, 0}, {2.1, 1.3, 4 * kMiB}};
constexpr Constants kCdna4 = {17, 7, 6, 4, {-0.000013, 0.00707, 0.027355}, {2.2, 2.0, 4 * kMiB}};
constexpr Constants kCdna4Half = {8.5, 3.6, 2.55, 4, {-0.000098, 0.02011, 0}, kCdna4.nominal};
constexpr Constants kRdna3 = {7.12, 3.48, 0.732, 2, {0, 0.11, 0}, {2.5, 1.25, 6 * kMiB}};
constexpr Constants kRdna4 = {5.74, 2.41, 0.464, 2, {0, 0.17, 0}, {2.5, 1.25, 8 * kMiB}};
constexpr Constants kGfx1250 = {17, kNoMall, 6, 4, {0, 0.016, 0}, {2.4, 1.6, 4 * kMiB}};

// Origami does not model the older generations, which get the nearest that it does.
Generation Modelled(Generation generation) {
  switch (generation) {
    case Generation::kGcn:
    case Generation::kCdna1:
      return Generation::kCdna2;
    case Generation::kRdna1And2:
      return Generation::kRdna3;
    case Generation::kGfx1250Strict:
      return Generation::kGfx1250;
    default:
      return generation;
  }
}

const Constants& ConstantsOf(const Device& device) {
  switch (Modelled(device.target->generation)) {
    case Generation::kCdna3:
      return kCdna3;
    case Generation::kCdna4:
      return device.chip_id == 0x75a8 ? kCdna4Half : kCdna4;
    case Generation::kRdna3:
      return kRdna3;
    case Generation::kRdna4:
      return kRdna4;
    case Generation::kGfx1250:
      return kGfx1250;
    default:
      return kCdna2;
  }
}

// Sets of generations and of input types, as bits.
template <typename... Members>
constexpr uint32_t SetOf(Members... members) {
  return ((1U << static_cast<int>(members)) | ...);
}

constexpr uint32_t kOn90a = SetOf(Generation::kCdna2);
constexpr uint32_t kOn942 = SetOf(Generation::kCdna3);
constexpr uint32_t kOn950 = SetOf(Generation::kCdna4);
constexpr uint32_t kOn1201 = SetOf(Generation::kRdna4);
constexpr uint32_t kOn1250 = SetOf(Generation::kGfx1250);
constexpr uint32_t kOnCdna = kOn90a | kOn942 | kOn950;
constexpr uint32_t kHalves = SetOf(DataType::kF16, DataType::kBf16);
constexpr uint32_t kFloats8 =
    SetOf(DataType::kF8, DataType::kBf8, DataType::kF8Fnuz, DataType::kBf8Fnuz);

struct Latency {
  uint32_t generations;
  uint32_t inputs;
  uint8_t m;
  uint8_t k;
  uint8_t cycles;
};

constexpr int kUsualLatency = 32;
constexpr Latency kOtherLatencies[] = {
    {kOn942 | kOn950 | kOn1201, kHalves, 16, 16, 16},
    {kOn950, kHalves, 16, 32, 16},
    {kOn942 | kOn950, kFloats8 | SetOf(DataType::kI8), 16, 32, 16},
    {kOnCdna, SetOf(DataType::kF32), 32, 2, 64},
    {kOnCdna, SetOf(DataType::kF32), 32, 1, 64},
    {kOnCdna, SetOf(DataType::kF32), 4, 1, 8},
    {kOnCdna, SetOf(DataType::kF64), 4, 4, 16},
    {kOnCdna, SetOf(DataType::kI8), 32, 4, 64},
    {kOnCdna, SetOf(DataType::kI8), 4, 4, 8},
    {kOn90a | kOn942, kHalves, 32, 4, 64},
    {kOn90a | kOn942, kHalves, 4, 4, 8},
    {kOn90a, SetOf(DataType::kF16, DataType::kI8), 32, 8, 64},
    {kOn90a, SetOf(DataType::kBf16), 16, 16, 16},
    {kOn90a | kOn950, SetOf(DataType::kXf32), 32, 8, 96},
    {kOn90a | kOn950, SetOf(DataType::kXf32), 32, 16, 96},
    {kOn90a | kOn950, SetOf(DataType::kXf32), 16, 16, 48},
    {kOn90a | kOn950, SetOf(DataType::kXf32), 16, 32, 48},
    {kOn942, SetOf(DataType::kXf32), 16, 32, 16},
    {kOn950, SetOf(DataType::kF64), 16, 4, 64},
    {kOn950, kFloats8, 32, 64, 64},
    {kOn950, SetOf(DataType::kF6, DataType::kBf6, DataType::kF4), 16, 128, 16},
    {kOn950, kHalves, 1, 64, 16},
    {kOn1201, kFloats8 | SetOf(DataType::kI8), 16, 16, 8},
    {kOn1250, SetOf(DataType::kF32, DataType::kF64), 16, 4, 16},
    {kOn1250, kHalves, 16, 32, 8},
    {kOn1250, kFloats8, 16, 64, 4},
    {kOn1250, kFloats8 | SetOf(DataType::kF6), 16, 128, 8},
    {kOn1250, SetOf(DataType::kF4), 16, 128, 4},
    {kOn1250, SetOf(DataType::kF4), 32, 128, 8},
    {kOn1250, SetOf(DataType::kI8), 16, 64, 8},
    {kOn1250, SetOf(DataType::kXf32), 16, 32, 24},
};

}  // namespace

Machine::Machine(const Device& device) : Machine(device, ConstantsOf(device).nominal) {}

Machine::Machine(const Device& device, const DriverFacts& facts)
    : generation(Modelled(device.target->generation)) {
  constexpr double kMallScale = 1.21875121875121875122;
  constexpr double kFabricPerMemoryClock = 1.5;
  const Constants& constants = ConstantsOf(device);
  const bool counts_pairs = generation == Generation::kRdna3 || generation == Generation::kRdna4;
  cus = static_cast<uint64_t>(std::max(device.cu_count, 1)) * (counts_pairs ? 2 : 1);
  xcds = std::clamp<uint64_t>(device.xcd_count, 1, cus);
  lds_bytes = device.target->lds_bytes;
  l2_bytes = facts.l2_bytes;
  l2_rate = 1000 * constants.l2 / facts.compute_ghz;
  mall_rate = 1000 * kMallScale * constants.mall / (kFabricPerMemoryClock * facts.memory_ghz);
  dram_rate = 1000 * constants.dram / facts.memory_ghz;
  has_mall = constants.mall != kNoMall;
  matrix_units = constants.matrix_units;
  curve = constants.curve;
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
        (latency.generations & SetOf(generation)) != 0 && (latency.inputs & SetOf(input)) != 0) {
      cycles = latency.cycles;
      break;
    }
  }
  return static_cast<double>(cycles) / matrix_units;
}

}  // namespace gemmlogic::prediction
