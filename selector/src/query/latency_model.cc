#include "query/latency_model.h"

#include <algorithm>

#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic {

// Rounds of workgroups over the CUs, each bound by its arithmetic or by its loads.
Estimate EstimateLatency(const KernelSpec& spec, const Query& query) {
  constexpr double kMultipliesPerCycle = 1024;
  constexpr double kBytesPerCycle = 32;
  constexpr double kIterationOverhead = 500;
  const double m = spec.macro_tile_m;
  const double n = spec.macro_tile_n;
  const double bytes = (m * Bytes(query.needs.a) + n * Bytes(query.needs.b)) * spec.depth_u;
  const double iteration =
      std::max(m * n * spec.depth_u / kMultipliesPerCycle, bytes / kBytesPerCycle) +
      kIterationOverhead;
  const uint64_t tiles = Product(CeilDiv(query.m, spec.macro_tile_m),
                                 CeilDiv(query.n, spec.macro_tile_n), query.batch);
  const uint64_t iterations =
      Product(CeilDiv(tiles, query.device.cu_count), CeilDiv(query.k, spec.depth_u) + 1);
  return {.excluded = bytes > query.device.target->lds_bytes,
          .cycles = iteration * static_cast<double>(iterations)};
}

}  // namespace gemmlogic
