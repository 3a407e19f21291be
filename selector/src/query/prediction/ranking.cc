#include "query/prediction/ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "gemmlogic/logic/limits.h"
#include "query/prediction/workload.h"

namespace gemmlogic::prediction {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNoPart = std::numeric_limits<double>::quiet_NaN();
constexpr double kTolerance = 0.01;
// The limits that are tried, as multiples of the fastest kernel's cycles.
constexpr double kLimits[] = {1 + 1.1 * kTolerance, 1.15, 1.5, 4, kInfinity};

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
      fastest_(kInfinity) {
  uint32_t likeliest = 0;
  double least = kInfinity;
  for (uint32_t slot = 0; slot < std::min<size_t>(solutions_.size(), kRemembered); ++slot) {
    cycles_[slot] = TakesPart(slot) ? model_.LeastCycles(spec(slot)) : kNoPart;
    if (cycles_[slot] > 0 && cycles_[slot] < least)
      std::tie(likeliest, least) = std::pair(slot, cycles_[slot]);
  }
  if (least != kInfinity) fastest_ = Estimate(likeliest, kInfinity);
  for (uint32_t slot = 0; slot < solutions_.size(); ++slot) {
    fastest_ = std::min(fastest_, Estimate(slot, fastest_));
  }
  const double limit = Limit(kLimits[0]);
  for (uint32_t slot = 0; slot < solutions_.size(); ++slot) {
    if (const std::optional<Entry> entry = EntryOf(slot, limit)) {
      densest_ = std::max(densest_, entry->intensity);
    }
  }
}

void Ranking::OfferBest() {
  std::array<Entry, limits::kTop> room;
  const absl::Span<Entry> best = absl::MakeSpan(room).subspan(0, search_.wanted());
  size_t found = 0;
  for (const double times : kLimits) {
    found = FindBest(Limit(times), best);
    if (found == best.size()) break;
  }
  for (const Entry& entry : best.first(found)) search_.Offer(entry.slot, Choice::kNoRow);
}

size_t Ranking::FindBest(double limit, absl::Span<Entry> out) {
  const auto before = [this](const Entry& left, const Entry& right) { return Before(left, right); };
  Entry* const first = out.begin();  // A heap, with the worst on top.
  Entry* end = first;
  for (uint32_t slot = 0; slot < solutions_.size(); ++slot) {
    const std::optional<Entry> entry = EntryOf(slot, limit);
    if (!entry || (end == out.end() && !Before(*entry, *first))) continue;
    if (!search_.Accepts(slot, Choice::kNoRow) || (!latest() && HasEarlierTwin(slot))) continue;
    if (end == out.end()) std::pop_heap(first, end--, before);
    *end++ = *entry;
    std::push_heap(first, end, before);
  }
  std::sort_heap(first, end, before);
  return end - first;
}

// ROCm 7 asks the predicates last, so a kernel that fails one may still be the fastest.
bool Ranking::TakesPart(uint32_t slot) {
  return solutions_[slot].referenced && !search_.done() &&
         (latest() ? search_.Accepts(slot, Choice::kNoRow) : model_.FitsLds(spec(slot)));
}

double Ranking::Estimate(uint32_t slot, double limit) {
  if (slot >= kRemembered) return TakesPart(slot) ? model_.Cycles(spec(slot)) : kNoPart;
  if (cycles_[slot] <= limit && !estimated_[slot]) {
    cycles_[slot] = model_.Cycles(spec(slot));
    estimated_[slot] = true;
  }
  return cycles_[slot];
}

double Ranking::Limit(double times) const { return fastest_ > 0 ? times * fastest_ : kInfinity; }

std::optional<Ranking::Entry> Ranking::EntryOf(uint32_t slot, double limit) {
  const double cycles = Estimate(slot, limit);
  if (std::isnan(cycles) || cycles > limit) return std::nullopt;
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
