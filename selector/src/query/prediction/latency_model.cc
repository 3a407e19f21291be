#include "query/prediction/latency_model.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "gemmlogic/logic/arithmetic.h"
#include "query/prediction/corrections.h"
#include "query/prediction/load_time.h"
#include "query/prediction/rocm7.h"
#include "query/prediction/store_time.h"
#include "query/prediction/workload.h"

namespace gemmlogic::prediction {
namespace {

// The volume of whole tiles and iterations over that of the problem.
double Padding(const Workload& work) {
  const auto along = [](uint64_t size, uint64_t step) {
    return Real(CeilDiv(size, step) * step) / Real(size);
  };
  if (work.query.k == 0) return 1;
  return along(work.query.m, work.spec.macro_tile_m) * along(work.query.n, work.spec.macro_tile_n) *
         along(work.query.k, work.spec.depth_u);
}

double TileCycles(const Workload& work) {
  const double compute = ComputeCycles(work);
  const double load = LoadCycles(work);
  const double padding = Padding(work);
  const double exposure = Exposure(work);

  const double prologue = load * padding * exposure;
  const double iteration = std::max(compute, load) * padding / MainLoopSpeedup(work) +
                           ConversionCycles(work) + kLoopCycles;
  // The last iteration loads nothing, and counts with the epilogue.
  const double iterations = std::max(Real(work.iterations) - 1, 1.0);
  const uint64_t k_rest = work.query.k % work.spec.depth_u;
  const double epilogue = (compute + StoreCycles(work)) * exposure +
                          (k_rest == 0 ? 0 : kRaggedKCycles * Real(k_rest) / Real(work.query.k));
  return (1 + 1.5 * prologue + iterations * iteration + 2 * epilogue) * EmulationFactor(work);
}

}  // namespace

LatencyModel::LatencyModel(const Query& query)
    : machine_(query.device, RevisionOf(query.behavior)), query_(query) {
  query_.device.cu_count = static_cast<int>(machine_.cus);
  query_.behavior = query.behavior.With(Switch::kAdaptiveStreamK, true)
                        .With(Switch::kGuardedStreamK, revision() == Revision::k2026)
                        .With(Switch::kEagerReduction, revision() == Revision::kRocm71);
  query_.environment = &kEmptyEnvironment;
  query_.workspace = kSaturated;
}

double LatencyModel::Cycles(const KernelSpec& spec) const {
  if (query_.m == 0 || query_.n == 0 || query_.batch == 0) return 0;
  if (RulesOut(spec)) return std::numeric_limits<double>::infinity();
  const Workload work(spec, query_, machine_);
  if (revision() == Revision::kRocm71) return rocm71::Cycles(work);
  if (revision() == Revision::kRocm72) return rocm72::Cycles(work);
  return TileCycles(work) * Real(work.rounds) + ReductionKernelCycles(work);
}

bool LatencyModel::FitsLds(const KernelSpec& spec) const {
  const DataType b = revision() == Revision::k2026 ? query_.needs.b : query_.needs.a;
  const uint64_t step_bits =
      Product(spec.macro_tile_m, Bits(query_.needs.a)) + Product(spec.macro_tile_n, Bits(b));
  return Real(step_bits) * spec.depth_u / 8 <= machine_.lds_bytes;
}

bool LatencyModel::RulesOut(const KernelSpec& spec) const {
  if (!FitsLds(spec)) return true;
  const uint64_t tile_m = spec.macro_tile_m;
  const uint64_t tile_n = spec.macro_tile_n;
  // Each of many small GEMMs belongs in one tile.
  const bool small = query_.batch != 1 && query_.m <= 256 && query_.n <= 256 && query_.k < 1024;
  if (small && (tile_m < query_.m || tile_n < query_.n)) return true;
  const bool latest = revision() == Revision::k2026;
  const bool transposed =
      query_.needs.transpose_a != Transpose::kNone || query_.needs.transpose_b != Transpose::kNone;
  if (InstructionOf(spec) == kDotProduct && (query_.m > 2 || (transposed && !latest))) return true;
  const bool minds_hints = latest || (revision() == Revision::kRocm72 && query_.batch == 1);
  return minds_hints && HasWrongCacheHint(spec);
}

// An operand that is far the larger, hardly shared and read in whole lines must pass the caches
// by. No other may.
bool LatencyModel::HasWrongCacheHint(const KernelSpec& spec) const {
  constexpr uint64_t kLineBits = 1024;
  const ProblemType& type = query_.needs;
  const uint64_t bits = Bits(type.a);
  if (query_.k * bits % kLineBits == 0 && spec.depth_u * bits % kLineBits == 0) {
    const uint64_t size_a = query_.m * bits;
    const uint64_t size_b = query_.n * Bits(type.b);
    if (type.transpose_b == Transpose::kNone && CeilDiv(query_.m, spec.macro_tile_m) <= 2 &&
        size_b >= 6 * size_a) {
      return spec.non_temporal_b != kNonTemporal;
    }
    if (type.transpose_a != Transpose::kNone && CeilDiv(query_.n, spec.macro_tile_n) <= 2 &&
        size_a >= 6 * size_b) {
      return spec.non_temporal_a != kNonTemporal;
    }
  }
  return spec.non_temporal_a != 0 || spec.non_temporal_b != 0;
}

}  // namespace gemmlogic::prediction
