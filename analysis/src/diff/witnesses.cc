#include "diff/witnesses.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace gemmlogic::analysis {
namespace {

// A reader thinks of sizes around 2 to this power, and of any plain size before a batched one.
constexpr double kFamiliarLog2 = 10;
constexpr double kBatchOddness = 100;

// How far a size is from those that a reader thinks of.
double Oddness(const Change& change) {
  const auto& [m, n, batch, k] = change.size;
  const auto distance = [](int64_t size) {
    return std::abs(std::log2(static_cast<double>(size)) - kFamiliarLog2);
  };
  return distance(m) + distance(n) + distance(k) + (batch > 1 ? kBatchOddness : 0);
}

}  // namespace

std::vector<SizeKey> Witnesses(std::vector<Transition> sampled, const TransitionSet& known) {
  TransitionSet shown;
  // That some huge size cannot launch is news only if it could before.
  const auto devices_shown = [&](const Transition& each) -> uint64_t& {
    const bool news = each.breaks_launch() && each.before.choice;
    Transition& place =
        shown.Between({each.before.choice}, news ? each.after : Outcome{each.after.choice});
    place.changes.resize(1);
    return place.changes.front().devices;
  };
  for (const Transition& transition : known.transitions()) {
    uint64_t& devices = devices_shown(transition);
    for (const Change& change : transition.changes) devices |= change.devices;
  }
  std::ranges::stable_partition(sampled,
                                [](const Transition& each) { return each.after.refusal.empty(); });
  std::set<SizeKey> witnesses;
  for (Transition& transition : sampled) {
    uint64_t& devices = devices_shown(transition);
    std::erase_if(transition.changes,
                  [&](const Change& change) { return (change.devices & ~devices) == 0; });
    std::ranges::stable_sort(transition.changes, {}, Oddness);
    for (const Change& change : transition.changes) {
      if ((change.devices & ~devices) != 0) witnesses.insert(change.size);
      devices |= change.devices;
    }
  }
  return {witnesses.begin(), witnesses.end()};
}

}  // namespace gemmlogic::analysis
