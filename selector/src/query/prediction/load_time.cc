#include "query/prediction/load_time.h"

#include <algorithm>
#include <numeric>

#include "gemmlogic/logic/arithmetic.h"
#include "query/prediction/footprint.h"

namespace gemmlogic::prediction {
namespace {

// Bytes that arrive at each level.
struct Traffic {
  double l2 = 0;
  double mall = 0;
  double dram = 0;
};

// An operand, with the counts of tiles along its own side of D and along the other.
struct Side {
  const Operand& operand;
  uint64_t Extents::* along;
  uint64_t Extents::* across;
};

// Short loops end before the workgroups have drifted apart, so all miss at once.
double Warmth(uint64_t iterations, double coldest, double half_way) {
  const double square = Real(iterations) * Real(iterations);
  return coldest + (1 - coldest) * square / (square + half_way);
}

double RaisedTowards(double rate, double ceiling, double weight) {
  return rate + weight * std::max(ceiling - rate, 0.0);
}

class Caches {
 public:
  explicit Caches(const Workload& work)
      : work_(work),
        footprints_(FindFootprints(work)),
        xcd_(footprints_.xcd),
        a_{work.a, &Extents::m, &Extents::n},
        b_{work.b, &Extents::n, &Extents::m},
        l2_headroom_(std::max(0.0, 1 - (L2Load(a_) + L2Load(b_)) / work.machine.l2_bytes)) {}

  Traffic Total() const {
    const Traffic a = Of(a_, b_);
    const Traffic b = Of(b_, a_);
    return {a.l2 + b.l2, a.mall + b.mall, a.dram + b.dram};
  }

 private:
  Traffic Of(const Side& side, const Side& other) const {
    constexpr double kL1Bytes = 32 * 1024;
    const double requested = side.operand.step_bytes * Real(work_.active_cus);
    if (!side.operand.cached) return {.dram = requested};
    double l1_hits = 0;
    double l2_hits = L2Hits(side, other);
    if (IsSkinny(side) && !other.operand.cached) {
      if (side.operand.step_bytes <= kL1Bytes) {
        l1_hits = 0.7 * (1 - side.operand.step_bytes / kL1Bytes);
      } else {
        l2_hits = RaisedTowards(l2_hits, 0.6, l2_headroom_);
      }
    }
    const double to_l2 = (1 - l1_hits) * requested;
    const double past_l2 = (1 - l2_hits) * to_l2;
    if (!work_.machine.has_mall) return {.l2 = to_l2, .dram = past_l2};
    const double mall_hits =
        (1 - 1 / Real(footprints_.device.*side.across)) * Warmth(work_.iterations, 0.85, 2);
    return {to_l2, past_l2, (1 - mall_hits) * past_l2};
  }

  // Whether nearly every workgroup reads the same tiles of the operand.
  bool IsSkinny(const Side& side) const {
    const Extents& grid = work_.grid;
    return grid.parts == 1 && grid.batches == 1 && grid.*side.along <= 2 &&
           grid.*side.across > 8 * (grid.*side.along);
  }

  // What the operand puts into one L2 in one iteration.
  double L2Load(const Side& side) const {
    if (!side.operand.cached) return 0;
    return Real(xcd_.*side.along * xcd_.parts * xcd_.batches) * side.operand.step_bytes;
  }

  double L2Hits(const Side& side, const Side& other) const {
    double rate = Sharing(side) * Survival(side, other);
    if (xcd_.batches == 1) rate *= Warmth(work_.iterations, 0.75, 4);
    const double widest = std::max(work_.a.element_bytes, work_.b.element_bytes);
    if (work_.grid.parts > 1 && work_.spec.depth_u * widest > kCacheLineBytes) rate *= 0.9;
    // While everything fits, the waves of one workgroup find each other's lines.
    if (work_.grid.batches > 1) rate = RaisedTowards(rate, 0.9, l2_headroom_ * l2_headroom_);
    if (xcd_.parts > 1 && xcd_.m * xcd_.n < 5) rate = RaisedTowards(rate, 0.4, l2_headroom_);
    return rate;
  }

  // The part of an XCD's requests that another of its workgroups also makes.
  double Sharing(const Side& side) const {
    const uint64_t area = xcd_.m * xcd_.n;
    if (area == 0 || footprints_.xcd_workgroups == 0) return 0;
    const uint64_t tiles =
        std::min(CeilDiv(footprints_.xcd_workgroups, xcd_.parts * xcd_.batches), area);
    const double line_use =
        std::min(1.0, side.operand.extent * side.operand.element_bytes / kCacheLineBytes);
    const double sharing = std::max(0.0, 1 - Real(xcd_.*side.along) * line_use / Real(tiles));
    // Dealt workgroups share only if they come to the same part of K.
    const uint64_t xcds = work_.machine.xcds;
    if (!footprints_.dealt || work_.grid.parts < xcds || area == 1) return sharing;
    const uint64_t in_step =
        std::max<uint64_t>(area / (xcds / std::gcd(work_.grid.parts, xcds)), 1);
    return sharing * Real(in_step - 1) / Real(area - 1);
  }

  // The part of the operand's lines that stay in the L2 beside those of the other.
  double Survival(const Side& side, const Side& other) const {
    const double own = L2Load(side);
    if (own == 0) return 1;
    const double foreign = L2Load(other) * own / (own + L2Load(other));
    const double resident = work_.machine.l2_bytes / (own + foreign);
    return resident >= 1 ? 1 : resident * (1 - 0.3 * foreign / (own + foreign));
  }

  const Workload& work_;
  const Footprints footprints_;
  const Extents& xcd_;
  const Side a_;
  const Side b_;
  const double l2_headroom_;
};

}  // namespace

double LoadCycles(const Workload& work) {
  const Machine& machine = work.machine;
  const Traffic traffic = Caches(work).Total();
  return std::max(traffic.l2 / (machine.l2_rate * Real(work.active_cus) / Real(machine.cus)),
                  CyclesBehindL2(work, traffic.mall, traffic.dram));
}

double CyclesBehindL2(const Workload& work, double mall_bytes, double dram_bytes) {
  const Machine& machine = work.machine;
  const double share = machine.BandwidthShare(work.active_cus);
  return std::max(mall_bytes / (machine.mall_rate * share),
                  dram_bytes / (machine.dram_rate * share) + kDramLatency);
}

}  // namespace gemmlogic::prediction
