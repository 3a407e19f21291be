#include "query/prediction/rocm7.h"

#include <algorithm>
#include <cmath>

namespace gemmlogic::prediction {
namespace {

double ElementsOf(const Workload& work, Block block) {
  return (block.rows * work.a.tile_side + block.columns * work.b.tile_side) * work.spec.depth_u;
}

double TimesInL2(const Workload& work, Block repeated, Block beside) {
  const double room = work.machine.l2_bytes - BlockBytes(work, beside);
  return std::max(1.0, std::floor(room / BlockBytes(work, repeated)));
}

}  // namespace

double rocm72::StripWidth(const Machine& machine) {
  const uint64_t per_xcd = machine.cus / machine.xcds;
  return std::max(1.0, std::ceil(std::sqrt(Real(per_xcd))));
}

double StripWidth(const Workload& work) {
  if (work.machine.revision == Revision::kRocm71) return std::max(work.spec.workgroup_mapping, 1);
  return rocm72::StripWidth(work.machine);
}

Block FoldStrip(const Workload& work, double rows) {
  double strips = 1;
  if (rows > work.tiles_m) {
    // ROCm 7.1 leaves out the strip that is only begun.
    strips = std::floor(rows / work.tiles_m) + (work.machine.revision == Revision::kRocm71 ? 0 : 1);
  }
  return {std::clamp(rows, 1.0, work.tiles_m), std::min(strips * StripWidth(work), work.tiles_n)};
}

double BlockBytes(const Workload& work, Block block) {
  return ElementsOf(work, block) * work.a.element_bytes;
}

double RowsThatFit(const Workload& work, double columns) {
  return TimesInL2(work, {1, 0}, {0, columns});
}

double ColumnsThatFit(const Workload& work, double rows) {
  return TimesInL2(work, {0, 1}, {rows, 0});
}

double HitRate(const Workload& work, Block block) {
  const double reads = block.rows * block.columns * ElementsOf(work, {1, 1});
  return (reads - ElementsOf(work, block)) / reads;
}

double ActiveL2Rate(const Workload& work) {
  return work.machine.l2_rate * (Real(work.active_cus) / Real(work.machine.cus));
}

}  // namespace gemmlogic::prediction
