#include "query/prediction/ranking.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace gemmlogic::prediction {
namespace {

using Entry = Ranking::Entry;

// Flops for each element of A, B and D that a tile moves in one iteration.
double Intensity(const Entry& entry) {
  const double m = entry.spec->macro_tile_m;
  const double n = entry.spec->macro_tile_n;
  const double k = entry.spec->depth_u;
  return 2 * m * n * k / (m * k + n * k + m * n);
}

bool Denser(const Entry& left, const Entry& right) {
  return std::tuple(-Intensity(left), left.cycles, left.slot) <
         std::tuple(-Intensity(right), right.cycles, right.slot);
}

bool Faster(const Entry& left, const Entry& right) {
  if (left.cycles != right.cycles) return left.cycles < right.cycles;
  return std::isinf(left.cycles) ? Denser(left, right) : left.slot < right.slot;
}

bool Larger(const Entry& left, const Entry& right) {
  const auto key = [](const Entry& entry) {
    return std::tuple(-entry.spec->macro_tile_m, -entry.spec->macro_tile_n, -entry.spec->depth_u,
                      entry.cycles, entry.slot);
  };
  return key(left) < key(right);
}

}  // namespace

void Ranking::Add(const Entry& entry) {
  if (size_ < entries_.size()) {
    entries_[size_++] = entry;
    if (size_ == entries_.size()) std::make_heap(entries_.begin(), entries_.end(), Faster);
  } else if (Faster(entry, entries_.front())) {
    std::pop_heap(entries_.begin(), entries_.end(), Faster);
    entries_.back() = entry;
    std::push_heap(entries_.begin(), entries_.end(), Faster);
  }
}

absl::Span<const Entry> Ranking::Finish() {
  constexpr double kTolerance = 0.01;
  if (size_ == 0) return {};
  Entry* const first = entries_.data();
  Entry* end = first + size_;
  std::sort(first, end, Faster);
  const double best = first->cycles;
  if (!std::isinf(best)) {
    end = std::find_if(first, end, [](const Entry& entry) { return std::isinf(entry.cycles); });
  }
  Entry* const close = std::find_if(first, end, [&](const Entry& entry) {
    return entry.cycles != best && entry.cycles - best >= kTolerance * best;
  });
  std::sort(first, close, Denser);
  const double densest = Intensity(*first);
  Entry* const tied =
      std::find_if(first, close, [&](const Entry& entry) { return Intensity(entry) < densest; });
  std::sort(first, tied, Larger);
  return {first, static_cast<size_t>(end - first)};
}

}  // namespace gemmlogic::prediction
