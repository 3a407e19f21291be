#include "query/prediction/store_time.h"

#include <algorithm>
#include <cmath>

#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::prediction {
namespace {

constexpr double kPartialBytes = 4;

double OutputBytes(const Workload& work) { return Bits(work.query.needs.d) / 8.0; }

// The DRAM bandwidth of each of so many workgroups.
double RateOfEach(const Machine& machine, uint64_t workgroups) {
  return machine.dram_rate * machine.BandwidthShare(workgroups) / Real(workgroups);
}

// One workgroup waits for the others of its tile, then reads and adds their sums and writes D.
double FixUpCycles(const Workload& work, double elements, double wait) {
  constexpr double kHandshake = 35 + 2 * 100 + 900;  // Scalar work, two barriers and a flag.
  const double others = Real(work.grid.parts - 1);
  const double bytes = elements * (others * kPartialBytes + OutputBytes(work));
  const double cycles = wait + others * (kHandshake + elements / kWaveLanes) +
                        bytes / RateOfEach(work.machine, work.tiles);
  return elements <= 2048 ? 2 * cycles : cycles;
}

// A tile that M cuts short is stored element by element, any other in vectors of 16 bytes.
double TileStoreCycles(const Workload& work, uint64_t rows, uint64_t columns) {
  constexpr double kAccumulatorRead = 8 * 0.9;
  constexpr double kBoundsCheck = 6;
  const uint64_t tile_m = work.spec.macro_tile_m;
  const uint64_t tile_n = work.spec.macro_tile_n;
  const bool by_element = rows != tile_m;
  const double elements = Real(rows * columns);
  const double accumulators =
      Real(CeilDiv(tile_m, work.instruction[0]) * CeilDiv(tile_n, work.instruction[1]));
  double cycles = accumulators * kAccumulatorRead * (by_element ? 2 : 1);
  if (by_element || columns != tile_n) {
    const double vector = by_element ? 1 : std::ceil(16 / OutputBytes(work));
    cycles += std::ceil(elements / (kWaveLanes * vector)) * kBoundsCheck;
  }
  const bool fixes_up = work.grid.parts > 1 && !work.separate_reduction;
  const double write = elements * (fixes_up ? kPartialBytes : std::floor(OutputBytes(work))) /
                       RateOfEach(work.machine, work.active_cus);
  const auto line = static_cast<uint64_t>(std::ceil(kCacheLineBytes / OutputBytes(work)));
  cycles += write * (by_element ? 1.1 : 1) * (work.query.m % line != 0 ? 1.1 : 1);
  return fixes_up ? cycles + FixUpCycles(work, elements, write) : cycles;
}

}  // namespace

double StoreCycles(const Workload& work) {
  const uint64_t tile_m = work.spec.macro_tile_m;
  const uint64_t tile_n = work.spec.macro_tile_n;
  const uint64_t edge_m = work.query.m % tile_m;
  const uint64_t edge_n = work.query.n % tile_n;
  const auto cycles = [&](uint64_t rows, uint64_t columns) {
    return rows == 0 || columns == 0 ? 0 : TileStoreCycles(work, rows, columns);
  };
  const double whole =
      work.query.m >= tile_m && work.query.n >= tile_n ? cycles(tile_m, tile_n) : 0;
  // Over several rounds, only the longer of D's two edges is met often enough to count.
  if (work.tiles >= 2 * work.machine.cus) {
    return std::max(whole,
                    work.grid.m > work.grid.n ? cycles(tile_m, edge_n) : cycles(edge_m, tile_n));
  }
  return std::max({whole, cycles(tile_m, edge_n), cycles(edge_m, tile_n)});
}

double ReductionKernelCycles(const Workload& work) {
  constexpr double kLaunch = 12'000;
  constexpr double kThreads = 256;
  if (!work.separate_reduction || work.grid.parts == 1) return 0;
  const Machine& machine = work.machine;
  const double each = kThreads * std::max(1.0, std::floor(4 / OutputBytes(work)));
  const double workgroups =
      std::ceil(Real(work.query.m) * Real(work.query.n) * Real(work.query.batch) / each);
  const double active = std::min(workgroups, Real(machine.cus));
  const double bytes = active * each * (Real(work.grid.parts) * kPartialBytes + OutputBytes(work));
  const double rate = machine.mall_rate * machine.BandwidthShare(static_cast<uint64_t>(active));
  const double round = bytes / rate + Real(work.grid.parts - 1) * each / kWaveLanes;
  return kLaunch + round * std::ceil(workgroups / Real(machine.cus));
}

}  // namespace gemmlogic::prediction
