#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "diff/details.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::analysis {
namespace {

Concern ConcernOf(const Transition& transition) {
  if (transition.kind() == ChangeKind::kLost) return Concern::kLost;
  if (transition.breaks_launch()) return Concern::kCannotLaunch;
  if (transition.kind() == ChangeKind::kGained) return Concern::kGained;
  const bool later = SearchOrderOf(transition.after) > SearchOrderOf(transition.before);
  return later ? Concern::kFall : Concern::kChanged;
}

Weight WeightOf(absl::Span<const Section::Entry> entries, const DiffReport& report) {
  Weight weight;
  // A section can have millions of changes, so the set points to their sizes.
  const auto hash = [](const SizeKey* size) { return absl::HashOf(*size); };
  const auto equal = [](const SizeKey* one, const SizeKey* other) { return *one == *other; };
  absl::flat_hash_set<const SizeKey*, decltype(hash), decltype(equal)> sizes;
  size_t changes = 0;
  for (const Section::Entry& entry : entries) changes += entry.transition->changes.size();
  sizes.reserve(changes);
  for (const Section::Entry& entry : entries) {
    for (const Change& change : entry.transition->changes) {
      const auto devices = static_cast<uint64_t>(std::popcount(change.devices));
      weight.problems += devices;
      weight.calls = Sum(weight.calls, Product(devices, report.studies[change.study].calls));
      sizes.insert(&change.size);
    }
  }
  weight.sizes = sizes.size();
  return weight;
}

// An installed shard holds tables of several types, and a fallback may come from any.
using Origin = std::tuple<absl::string_view, LibraryType, bool>;

Origin OriginOf(const Outcome& outcome) {
  if (!outcome.choice) return {};
  return {outcome.choice->solution.file(), outcome.choice->solution.table().type(),
          outcome.choice->unranked};
}

}  // namespace

std::vector<Section> SectionsOf(const DiffReport& report) {
  std::vector<Section> sections;
  std::map<std::tuple<Concern, Origin, Origin>, size_t> places;
  for (const Transition& transition : report.transitions) {
    const Concern concern = ConcernOf(transition);
    const auto [place, added] = places.try_emplace(
        {concern, OriginOf(transition.before), OriginOf(transition.after)}, sections.size());
    if (added) sections.push_back({concern});
    Section::Entry entry = {&transition};
    entry.weight = WeightOf({&entry, 1}, report);
    sections[place->second].entries.push_back(entry);
  }
  for (Section& section : sections) section.weight = WeightOf(section.entries, report);
  const auto calls = [](const auto& item) { return item.weight.calls; };
  for (Section& section : sections)
    std::ranges::stable_sort(section.entries, std::greater(), calls);
  std::ranges::stable_sort(sections, std::greater(), calls);
  std::ranges::stable_sort(sections, {}, &Section::concern);
  return sections;
}

}  // namespace gemmlogic::analysis
