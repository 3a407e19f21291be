// A quick lower bound on a kernel's cycles, which spares the model most kernels of a table.
//
// It keeps the terms that need no Stream-K grid and no hit rate. K is cut into as many parts as the
// CUs allow, and an iteration takes the longer of its matrix instructions and its reads from the
// L2. So 600 tiles of 64 iterations on 304 CUs take at least 2 rounds of 63 such iterations.

#include <algorithm>
#include <cmath>
#include <limits>

#include "gemmlogic/logic/arithmetic.h"
#include "query/prediction/latency_model.h"
#include "query/prediction/rocm7.h"

namespace gemmlogic::prediction {

double LatencyModel::LeastCycles(const KernelSpec& spec) const {
  constexpr double kRounding = 0.999;
  constexpr double kLeastShapeFactor = 0.9;
  constexpr uint64_t kLeastIterationsPerPart = 8;
  // These are the cases to which a revision may give a measured discount, or a negative time.
  const bool large = spec.macro_tile_m * int64_t{spec.macro_tile_n} == int64_t{256} * 256 ||
                     std::max(spec.macro_tile_m, spec.macro_tile_n) >= 512;
  const std::array<uint64_t, 3> instruction = InstructionOf(spec);
  if (large || instruction[0] == 1 || spec.custom_main_loop ||
      (query_.needs.xf32 && spec.depth_u >= 128) ||
      std::min({query_.m, query_.n, query_.k, query_.batch}) == 0) {
    return -std::numeric_limits<double>::infinity();
  }

  const double m = spec.macro_tile_m;
  const double n = spec.macro_tile_n;
  const double depth = spec.depth_u;
  const double cus = Real(machine_.cus);
  const uint64_t plane =
      Product(CeilDiv(query_.m, spec.macro_tile_m), CeilDiv(query_.n, spec.macro_tile_n));
  const uint64_t tiles = Product(plane, query_.batch);
  const uint64_t steps = CeilDiv(query_.k, spec.depth_u);
  const uint64_t parts =
      std::max<uint64_t>(1, std::min(machine_.cus / tiles, steps / kLeastIterationsPerPart));
  const double rounds = Real(CeilDiv(tiles, machine_.cus));
  const double iterations = Real(CeilDiv(steps, parts) - 1);
  const double waste = Real(plane) * m * n / (Real(query_.m) * Real(query_.n));

  const double compute =
      m * n * depth / Real(instruction[0] * instruction[1] * instruction[2]) *
      machine_.InstructionCycles(instruction, MultipliedType(query_.needs, revision()));
  // In 2026 an operand may stay in the L1 or pass the L2 by.
  const double per_byte = revision() == Revision::k2026 ? 0 : cus / machine_.l2_rate;
  const double load = (m * Bits(query_.needs.a) + n * Bits(query_.needs.b)) / 8 * depth * per_byte;

  if (revision() == Revision::kRocm71) {
    const double store = m * n * Bytes(query_.c_type) * per_byte;
    const double root = std::sqrt(waste);
    const double wasting =
        query_.batch > rocm71::kMostFewBatches ? waste * root : root * std::sqrt(root);
    const bool weighed = !(query_.needs.xf32 && machine_.has_measured_kernels);
    const double weight =
        weighed ? kLeastShapeFactor * wasting * rocm71::LoopFactor(query_.k, spec.depth_u) : 1;
    const rocm71::Slowdowns slower = rocm71::SlowdownsOf(query_.needs, spec);
    const double iteration = std::max(compute * slower.compute, load * slower.load);
    return kRounding * rounds * (iteration * iterations + 1.5 * load * slower.load + store) *
           weight;
  }
  const double padding = waste * Real(steps) * depth / Real(query_.k);
  const double exposure = std::max(0.0, 1 - 0.05 * std::min<double>(spec.occupancy, rounds));
  double ends = 2 * compute * exposure;
  if (revision() == Revision::kRocm72) {
    ends = (ends + 1.5 * load * exposure) * padding + (parts > 1 ? 2 * rocm72::kFixUpCycles : 0);
  }
  const double k_rest = Real(query_.k % spec.depth_u);
  ends += 2 * kRaggedKCycles * k_rest / Real(query_.k);
  return kRounding * rounds *
         ((std::max(compute, load) * padding + kLoopCycles) * std::max(iterations, 1.0) + ends);
}

}  // namespace gemmlogic::prediction
