// The bound keeps the model's terms that need no Stream-K grid and no hit rate. K is cut into as
// many parts as the CUs allow, and an iteration takes the longer of its matrix instructions and its
// reads from the L2. So 600 tiles of 64 iterations on 304 CUs take at least 2 rounds of 63 such
// iterations. Any term may be left out, and each of those that are here spares the model kernels.

#include "query/prediction/lower_bound.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "gemmlogic/logic/arithmetic.h"
#include "query/persistent_split.h"
#include "query/prediction/latency_model.h"
#include "query/prediction/load_time.h"
#include "query/prediction/rocm7.h"

namespace gemmlogic::prediction {
namespace {

// These two are more than the rounding errors of a count and of a whole bound.
constexpr float kCountError = 0x1p-20F;
constexpr float kBoundError = 0x1p-12F;
// Within these, no product overflows a float and the model's count of tiles does not saturate. A
// count of tiles may be found too low, but only if it is too high for K to be split either way.
constexpr int32_t kLongestSide = 1024;
constexpr uint64_t kMostCus = 1024;
constexpr double kLargestVolume = 0x1p63;

template <typename Number>
float Single(Number value) {
  return static_cast<float>(value);
}

Lanes All(float value) { return Lanes{} + value; }
Lanes Least(Lanes a, Lanes b) { return a < b ? a : b; }
Lanes Most(Lanes a, Lanes b) { return a > b ? a : b; }

// A float has no room for a fraction beside this constant, so the sum is rounded.
Lanes Nearest(Lanes value) {
  constexpr float kNoFraction = 0x1.8p23F;
  return (value + kNoFraction) - kNoFraction;
}

// These round a quotient up or down. Where its own rounding leaves a doubt, they move it less.
Lanes RoundedUp(Lanes value) { return Nearest(value * (1 - kCountError) + 0.5F); }
Lanes RoundedDown(Lanes value) { return Nearest(value * (1 + kCountError) - 0.5F); }

// The bound for one family on one problem.
class FamilyBound {
 public:
  FamilyBound(const Family& family, const Query& query, const Machine& machine)
      : family_(family), query_(query), machine_(machine) {}

  Lanes For71(const Quartet& tile) const {
    constexpr float kLeastShapeFactor = 0.9F;
    const Cover cover = CoverOf(tile);
    // While some CUs are idle, all of A and B is taken to come from the DRAM.
    const Lanes from_dram =
        (m_ * a_bytes_ + n_ * b_bytes_) * depth_ * batch_ * DramCyclesPerByte(cover.tiles);
    Lanes compute = cover.compute;
    Lanes load =
        Most(L2Cycles(tile.m, tile.n, depth_),
             (cover.tiles * cover.parts < cus_ ? from_dram : All(0)) + Single(kDramLatency));
    Lanes wasting = {};
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const rocm71::Slowdowns slower = rocm71::SlowdownsOf(
          query_.needs,
          {static_cast<int>(tile.m[lane]), static_cast<int>(tile.n[lane]), family_.depth});
      compute[lane] *= Single(slower.compute);
      load[lane] *= Single(slower.load);
      const float root = std::sqrt(cover.waste[lane]);
      wasting[lane] =
          root * (query_.batch > rocm71::kMostFewBatches ? cover.waste[lane] : std::sqrt(root));
    }
    const Lanes store = tile.m * tile.n * c_bytes_ * l2_cycles_per_byte_;
    const Lanes cycles =
        cover.rounds * (Most(compute, load) * cover.iterations + 1.5F * load + store);
    if (query_.needs.xf32 && machine_.has_measured_kernels) return cycles;
    return cycles * wasting * kLeastShapeFactor * loop_factor_ * Most(depth_ - k_, All(1));
  }

  Lanes For72(const Quartet& tile) const {
    // Some numbers of parts are passed over, but never for less than so much of them.
    constexpr float kFewestOfMostParts = 0.8F;
    const Cover cover = CoverOf(tile);
    const Lanes fewest_parts = RoundedUp(cover.parts * kFewestOfMostParts);
    const Lanes writers = cover.tiles / cover.rounds;
    const Lanes per_byte = DramCyclesPerByte(cover.tiles * cover.parts);
    const Lanes m_in_lines = InLines(tile.m);
    const Lanes from_l2 =
        L2Cycles(along_k_a_ && along_k_b_ ? tile.m : m_in_lines,
                 along_k_b_ ? tile.n : InLines(tile.n), along_k_a_ ? InLines(depth_) : depth_);

    // Each row and each column of the tiles that run together is read from the DRAM.
    const Lanes active = writers * fewest_parts;
    const Lanes rows = Least(Most(active / strip_, All(1)), cover.tiles_m);
    const Lanes columns = Least(Most(active / cover.tiles_m, All(strip_)), cover.tiles_n);
    const Lanes from_dram =
        (rows * tile.m * a_bytes_ + columns * tile.n * b_bytes_) * depth_ * batch_ * per_byte +
        Single(kDramLatency);

    const Lanes write = m_in_lines * tile.n * c_bytes_ * per_byte;
    const Lanes fix_up =
        cover.tiles_m * cover.tiles_n * fewest_parts * write + Single(rocm72::kFixUpCycles);
    return Total(cover, Most(from_l2, from_dram),
                 (cover.compute * cover.padding + writers * write) * cover.exposure +
                     (fewest_parts > 1 ? fix_up : All(0)));
  }

  Lanes For2026(const Quartet& tile) const {
    const Cover cover = CoverOf(tile);
    const auto bytes = [&](bool along_k, Lanes side, float element_bytes) {
      const Lanes run = (along_k ? depth_ : side) * element_bytes;
      return (along_k ? side : depth_) * RoundedUp(run / kLine) * kLine;
    };
    // An operand with a hint passes the L2 by, and the other may then stay in the L1.
    const Lanes from_l2 =
        (bytes(along_k_a_, tile.m, a_bytes_) + bytes(along_k_b_, tile.n, b_bytes_)) *
        (family_.passes_caches_by ? 0 : l2_cycles_per_byte_);
    return Total(cover, Most(from_l2, All(Single(kDramLatency))), cover.compute * cover.exposure);
  }

 private:
  static constexpr auto kLine = static_cast<float>(kCacheLineBytes);

  // How tiles cover the problem at best. The model finds no more parts, and no less of the rest.
  struct Cover {
    Lanes tiles_m;
    Lanes tiles_n;
    Lanes tiles;
    Lanes rounds;
    Lanes parts;
    Lanes iterations;  // Of one part, without the last.
    Lanes waste;       // The tiles' area over that of D.
    Lanes padding;
    Lanes exposure;
    Lanes compute;  // The cycles of one iteration.
  };

  Cover CoverOf(const Quartet& tile) const {
    Cover cover;
    cover.tiles_m = RoundedUp(m_ / tile.m);
    cover.tiles_n = RoundedUp(n_ / tile.n);
    cover.tiles = cover.tiles_m * cover.tiles_n * batch_;
    cover.rounds = RoundedUp(cover.tiles / cus_);
    cover.parts = Most(All(1), Least(RoundedDown(cus_ / cover.tiles), All(most_parts_)));
    cover.iterations = RoundedUp(steps_ / cover.parts) - 1;
    cover.waste = cover.tiles_m * tile.m * cover.tiles_n * tile.n / (m_ * n_);
    cover.padding = cover.waste * (steps_ * depth_ / k_);
    cover.exposure = Most(All(0), 1 - 0.05F * Least(tile.occupancy, cover.rounds));
    cover.compute = tile.m * tile.n * compute_per_element_;
    return cover;
  }

  // In ROCm 7, Machine::BandwidthShare() is in proportion to the workgroups until it reaches 1.
  Lanes DramCyclesPerByte(Lanes workgroups) const {
    const Lanes share = Least(workgroups, All(cus_)) * Single(machine_.curve[1]);
    return 1 / (Least(share, All(1)) * Single(machine_.dram_rate));
  }

  Lanes InLines(Lanes elements) const {
    return RoundedUp(elements * (a_bytes_ / kLine)) * (kLine / a_bytes_);
  }

  Lanes L2Cycles(Lanes m, Lanes n, Lanes depth) const {
    return (m * a_bytes_ + n * b_bytes_) * depth * l2_cycles_per_byte_;
  }

  // The outline that the model has since ROCm 7.2.
  Lanes Total(const Cover& cover, Lanes load, Lanes epilogue) const {
    const Lanes iteration = Most(cover.compute, load) * cover.padding + Single(kLoopCycles);
    return cover.rounds * (1.5F * load * cover.padding * cover.exposure +
                           iteration * Most(cover.iterations, All(1)) + 2 * (epilogue + ragged_));
  }

  const Family& family_;
  const Query& query_;
  const Machine& machine_;
  const float m_ = Single(query_.m);
  const float n_ = Single(query_.n);
  const float k_ = Single(query_.k);
  const float batch_ = Single(query_.batch);
  const bool along_k_a_ = query_.needs.transpose_a != Transpose::kNone;
  const bool along_k_b_ = query_.needs.transpose_b == Transpose::kNone;
  const float a_bytes_ = Single(Bits(query_.needs.a)) / 8;
  const float b_bytes_ = Single(Bits(query_.needs.b)) / 8;
  const float c_bytes_ = Single(Bytes(query_.c_type));
  const float cus_ = Single(machine_.cus);
  const float strip_ = Single(rocm72::StripWidth(machine_));
  const float l2_cycles_per_byte_ = cus_ / Single(machine_.l2_rate);

  const Lanes depth_ = All(Single(family_.depth));
  const float steps_ = Single(CeilDiv(query_.k, family_.depth));
  const float most_parts_ = Single(CeilDiv(query_.k, family_.depth) / kLeastIterationsPerPart);
  const float ragged_ = Single(kRaggedKCycles) * Single(query_.k % family_.depth) / k_;
  const float loop_factor_ = Single(rocm71::LoopFactor(query_.k, family_.depth));
  const float compute_per_element_ =
      Single(machine_.InstructionCycles(family_.instruction,
                                        MultipliedType(query_.needs, machine_.revision)) *
             family_.depth /
             Real(family_.instruction[0] * family_.instruction[1] * family_.instruction[2]));
};

// Returns whether the model may give one of the family a discount that upstream has measured.
bool MayGetDiscount(const Family& family, const Query& query, const Machine& machine) {
  if (machine.revision == Revision::kRocm71 && (family.large || family.instruction[0] == 1)) {
    return true;
  }
  return machine.has_measured_kernels &&
         ((family.hand_scheduled && machine.revision == Revision::k2026) ||
          (query.needs.xf32 && (family.large || family.depth >= 128)));
}

}  // namespace

Family::Family(const KernelSpec& spec)
    : instruction(InstructionOf(spec)),
      depth(spec.depth_u),
      large(spec.macro_tile_m * int64_t{spec.macro_tile_n} == int64_t{256} * 256 ||
            std::max(spec.macro_tile_m, spec.macro_tile_n) >= 512),
      outsized(std::ranges::max(TileOf(spec)) > kLongestSide),
      hand_scheduled(spec.custom_main_loop),
      passes_caches_by(std::max(spec.non_temporal_a, spec.non_temporal_b) >= kNonTemporal) {}

void Quartet::Put(size_t first_lane, const KernelSpec& spec) {
  for (size_t lane = first_lane; lane < kLanes; ++lane) {
    m[lane] = Single(spec.macro_tile_m);
    n[lane] = Single(spec.macro_tile_n);
    occupancy[lane] = Single(spec.occupancy);
  }
}

float FindLowerBounds(const LatencyModel& model, const Family& family,
                      absl::Span<const Quartet> quartets, float* bounds) {
  constexpr float kInfinite = std::numeric_limits<float>::infinity();
  const auto fill = [&](auto bound_of) {
    Lanes least = All(kInfinite);
    for (const Quartet& quartet : quartets) {
      const Lanes four = bound_of(quartet) * (1 - kBoundError);
      least = Least(least, four);
      std::memcpy(std::exchange(bounds, bounds + kLanes), &four, sizeof(four));
    }
    return std::min({least[0], least[1], least[2], least[3]});
  };
  const Query& query = model.query();
  const double volume = Real(query.m) * Real(query.n) * Real(query.k) * Real(query.batch);
  if (volume == 0 || volume > kLargestVolume || family.outsized || model.machine().cus > kMostCus ||
      MayGetDiscount(family, query, model.machine())) {
    return fill([](const Quartet&) { return All(-kInfinite); });
  }
  const FamilyBound bound(family, query, model.machine());
  switch (model.revision()) {
    case Revision::kRocm71:
      return fill([&](const Quartet& quartet) { return bound.For71(quartet); });
    case Revision::kRocm72:
      return fill([&](const Quartet& quartet) { return bound.For72(quartet); });
    case Revision::k2026:
      break;
  }
  return fill([&](const Quartet& quartet) { return bound.For2026(quartet); });
}

}  // namespace gemmlogic::prediction
