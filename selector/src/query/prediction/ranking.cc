#include "query/prediction/ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/limits.h"
#include "query/prediction/workload.h"

namespace gemmlogic::prediction {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNoPart = std::numeric_limits<double>::quiet_NaN();
constexpr double kTolerance = 0.01;
// The limits that are tried, as multiples of the least bound or of the fastest kernel's cycles.
constexpr double kLimits[] = {1 + 1.1 * kTolerance, 1.15, 1.5, 4, kInfinity};

double Limit(double times, double least) { return least > 0 ? times * least : kInfinity; }

}  // namespace

Ranking::Ranking(TableSearch& search, const Lineup& lineup)
    : search_(search), lineup_(lineup), model_(search.query()), fastest_(kInfinity) {
  // An explanation lists each solution that a predicate keeps from being ranked.
  const uint32_t listed = latest() && search.traced() ? table().solution_count() : 0;
  for (uint32_t slot = 0; slot < listed; ++slot) {
    if (table().solution(slot).referenced()) search.Accepts(slot, Choice::kNoRow);
  }
  FindFastest(FindBounds());
}

double Ranking::FindBounds() {
  double least = kInfinity;
  for (const auto& [family, first_place, quartets] : lineup_.families) {
    if (first_place >= kRemembered) break;
    // A family overwrites the spare lanes of the one before it.
    const size_t room = CeilDiv(kRemembered - first_place, kLanes);
    const double bound = FindLowerBounds(model_, family, absl::MakeSpan(quartets).subspan(0, room),
                                         &bounds_[first_place]);
    if (bound > 0) least = std::min(least, bound);
  }
  return least;
}

void Ranking::FindFastest(double least_bound) {
  const auto count = static_cast<uint32_t>(lineup_.kernels.size());
  for (uint32_t place = kRemembered; place < count; ++place) {
    fastest_ = std::min(fastest_, Estimate(place));
  }
  for (const double times : kLimits) {
    const double limit = Limit(times, least_bound);
    double most = std::min(limit, fastest_);
    for (uint32_t place = 0; place < std::min(count, kRemembered); ++place) {
      if (bounds_[place] > most) continue;
      fastest_ = std::min(fastest_, Estimate(place));
      most = std::min(limit, fastest_);
    }
    if (fastest_ <= limit) return;
  }
}

void Ranking::OfferBest() {
  std::array<Entry, limits::kTop> room;
  size_t offered = 0;
  for (const double times : kLimits) {
    for (bool more = true; more && !search_.done();) {
      // The more solutions have been turned down, the more are fetched at a time.
      const size_t turned_down = offered - search_.found();
      const absl::Span<Entry> next =
          absl::MakeSpan(room).subspan(0, search_.wanted() - search_.found() + turned_down);
      const size_t found = FindNext(Limit(times, fastest_), next);
      for (size_t i = 0; i < found && !search_.done(); ++i) {
        search_.Offer(next[i].slot, Choice::kNoRow);
        last_offered_ = next[i];
      }
      offered += found;
      more = found == next.size();
    }
  }
}

size_t Ranking::FindNext(double limit, absl::Span<Entry> out) {
  const auto before = [this](const Entry& left, const Entry& right) { return Before(left, right); };
  Entry* const first = out.begin();  // A heap, with the worst on top.
  Entry* end = first;
  for (const uint32_t place : lineup_.densest_first) {
    if (end == out.end() && first->intensity > lineup_.kernels[place].intensity) break;
    if (place < kRemembered && bounds_[place] > limit) continue;
    const std::optional<Entry> entry = EntryOf(place, limit);
    if (!entry) continue;
    if (entry->intensity > 0) densest_ = std::max(densest_, entry->intensity);
    if (end == out.end() && !Before(*entry, *first)) continue;
    if (last_offered_ && !Before(*last_offered_, *entry)) continue;
    if (end == out.end()) std::pop_heap(first, end--, before);
    *end++ = *entry;
    std::push_heap(first, end, before);
    if (end == out.end() && first->intensity == 0) limit = first->cycles;
  }
  std::sort_heap(first, end, before);
  return end - first;
}

// ROCm 7 asks the predicates last, so a kernel that fails one may still be the fastest. It finds a
// solution by its description, so it never reaches the second that has the same.
double Ranking::AskModel(const Lineup::Kernel& kernel) {
  const bool takes_part =
      !search_.done() && (latest() ? search_.Accepts(kernel.slot, Choice::kNoRow)
                                   : !kernel.has_earlier_twin && model_.FitsLds(spec(kernel.slot)));
  return takes_part ? model_.Cycles(spec(kernel.slot)) : kNoPart;
}

double Ranking::Estimate(uint32_t place) {
  if (place >= kRemembered) return AskModel(lineup_.kernels[place]);
  if (!estimated_[place]) {
    cycles_[place] = AskModel(lineup_.kernels[place]);
    estimated_[place] = true;
  }
  return cycles_[place];
}

std::optional<Ranking::Entry> Ranking::EntryOf(uint32_t place, double limit) {
  const double cycles = Estimate(place);
  if (std::isnan(cycles) || cycles > limit) return std::nullopt;
  // ROCm 7.1 can reach a negative time for K = 0, and then every kernel counts as close.
  const bool close = cycles == fastest_ || (cycles - fastest_) / fastest_ < kTolerance;
  if (latest() && std::isinf(cycles) && !close) return std::nullopt;
  const Lineup::Kernel& kernel = lineup_.kernels[place];
  return Entry{cycles, close ? kernel.intensity : 0, kernel.slot};
}

bool Ranking::Before(const Entry& left, const Entry& right) const {
  if (left.intensity != right.intensity) return left.intensity > right.intensity;
  if (left.intensity == densest_ && model_.revision() != Revision::kRocm71) {
    const auto order = TileOf(spec(left.slot)) <=> TileOf(spec(right.slot));
    if (std::is_neq(order)) return std::is_gt(order);
  }
  return std::tie(left.cycles, left.slot) < std::tie(right.cycles, right.slot);
}

}  // namespace gemmlogic::prediction
