#include "query/prediction/ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "gemmlogic/logic/limits.h"
#include "query/prediction/workload.h"

namespace gemmlogic::prediction {
namespace {

// Flops for each element of A, B and D that a tile moves in one iteration.
double Intensity(const KernelSpec& spec) {
  const double m = spec.macro_tile_m;
  const double n = spec.macro_tile_n;
  const double k = spec.depth_u;
  return 2 * m * n * k / (m * k + n * k + m * n);
}

// All that ROCm 7 tells Origami of a kernel.
auto Description(const KernelSpec& spec) {
  return std::tie(spec.macro_tile_m, spec.macro_tile_n, spec.depth_u, spec.matrix_instruction[0],
                  spec.matrix_instruction[1], spec.matrix_instruction[2], spec.occupancy,
                  spec.workgroup_mapping, spec.non_temporal_a, spec.non_temporal_b);
}

}  // namespace

Ranking::Ranking(TableSearch& search)
    : search_(search),
      solutions_(search.table().solutions),
      model_(search.query()),
      fastest_(std::numeric_limits<double>::infinity()) {
  for (uint32_t slot = 0; slot < solutions_.size(); ++slot) {
    const double cycles = Estimate(slot);
    if (slot < kRemembered) cycles_[slot] = cycles;
    if (cycles < fastest_) fastest_ = cycles;
  }
  for (uint32_t slot = 0; slot < solutions_.size(); ++slot) {
    if (const std::optional<Entry> entry = EntryOf(slot)) {
      densest_ = std::max(densest_, entry->intensity);
    }
  }
}

void Ranking::OfferBest() {
  const auto before = [this](const Entry& left, const Entry& right) { return Before(left, right); };
  std::array<Entry, limits::kTop> best;  // A heap, with the worst on top.
  Entry* const first = best.data();
  Entry* const full = first + std::min(search_.wanted(), best.size());
  Entry* end = first;
  for (uint32_t slot = 0; slot < solutions_.size(); ++slot) {
    const std::optional<Entry> entry = EntryOf(slot);
    if (!entry || (end == full && !Before(*entry, *first))) continue;
    if (!search_.Accepts(slot, Choice::kNoRow) || (!latest() && HasEarlierTwin(slot))) continue;
    if (end == full) std::pop_heap(first, end--, before);
    *end++ = *entry;
    std::push_heap(first, end, before);
  }
  std::sort_heap(first, end, before);
  for (const Entry* entry = first; entry != end; ++entry)
    search_.Offer(entry->slot, Choice::kNoRow);
}

// ROCm 7 asks the predicates last, so a kernel that fails one may still be the fastest.
double Ranking::Estimate(uint32_t slot) {
  const bool takes_part =
      solutions_[slot].referenced && !search_.done() &&
      (latest() ? search_.Accepts(slot, Choice::kNoRow) : model_.FitsLds(spec(slot)));
  return takes_part ? model_.Cycles(spec(slot)) : std::numeric_limits<double>::quiet_NaN();
}

std::optional<Ranking::Entry> Ranking::EntryOf(uint32_t slot) {
  constexpr double kTolerance = 0.01;
  const double cycles = slot < kRemembered ? cycles_[slot] : Estimate(slot);
  if (std::isnan(cycles)) return std::nullopt;
  // ROCm 7.1 can reach a negative time for K = 0, and then every kernel counts as close.
  const bool close = cycles == fastest_ || (cycles - fastest_) / fastest_ < kTolerance;
  if (latest() && std::isinf(cycles) && !close) return std::nullopt;
  return Entry{cycles, close ? Intensity(spec(slot)) : 0, slot};
}

bool Ranking::Before(const Entry& left, const Entry& right) const {
  if (left.intensity != right.intensity) return left.intensity > right.intensity;
  if (left.intensity == densest_ && model_.revision() != Revision::kRocm71) {
    const auto order = TileOf(spec(left.slot)) <=> TileOf(spec(right.slot));
    if (std::is_neq(order)) return std::is_gt(order);
  }
  return std::tie(left.cycles, left.slot) < std::tie(right.cycles, right.slot);
}

// ROCm 7 finds a solution by its description, so it never reaches the second that has the same.
bool Ranking::HasEarlierTwin(uint32_t slot) const {
  return std::ranges::any_of(solutions_.first(slot), [&](const SolutionRecord& earlier) {
    return Description(earlier.spec) == Description(spec(slot)) && earlier.referenced;
  });
}

}  // namespace gemmlogic::prediction
