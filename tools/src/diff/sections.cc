#include "diff/sections.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <tuple>

namespace gemmlogic::tools {
namespace {

Concern ConcernOf(const Transition& transition) {
  if (transition.kind() == ChangeKind::kLost) return Concern::kLost;
  if (!transition.after.refusal.empty()) return Concern::kCannotLaunch;
  if (transition.kind() == ChangeKind::kGained) return Concern::kGained;
  const auto type = [](const Outcome& outcome) { return outcome.choice->solution.table().type(); };
  return type(transition.after) > type(transition.before) ? Concern::kFall : Concern::kChanged;
}

Weight WeightOf(const Transition& transition, const Report& report) {
  Weight weight;
  for (const Change& change : transition.changes) {
    const auto devices = static_cast<uint64_t>(std::popcount(change.devices));
    weight.problems += devices;
    weight.calls += devices * report.studies[change.study].calls;
  }
  return weight;
}

// An installed shard holds tables of several types.
std::pair<absl::string_view, LibraryType> OriginOf(const Outcome& outcome) {
  if (!outcome.choice) return {};
  return {outcome.choice->solution.file(), outcome.choice->solution.table().type()};
}

}  // namespace

std::vector<Section> SectionsOf(const Report& report) {
  using Origin = std::pair<absl::string_view, LibraryType>;
  std::vector<Section> sections;
  std::map<std::tuple<Concern, Origin, Origin>, size_t> places;
  for (const Transition& transition : report.transitions) {
    const Concern concern = ConcernOf(transition);
    const auto [place, added] = places.try_emplace(
        {concern, OriginOf(transition.before), OriginOf(transition.after)}, sections.size());
    if (added) sections.push_back({concern});
    Section& section = sections[place->second];
    const Weight weight = WeightOf(transition, report);
    section.entries.push_back({&transition, weight});
    section.weight.problems += weight.problems;
    section.weight.calls += weight.calls;
  }
  const auto calls = [](const auto& item) { return item.weight.calls; };
  for (Section& section : sections)
    std::ranges::stable_sort(section.entries, std::greater(), calls);
  std::ranges::stable_sort(sections, std::greater(), calls);
  std::ranges::stable_sort(sections, {}, &Section::concern);
  return sections;
}

std::vector<size_t> ShareOut(const std::vector<Section>& sections, size_t limit) {
  std::vector<std::tuple<Concern, size_t, size_t>> turns;  // With the round and the section.
  for (size_t i = 0; i < sections.size(); ++i) {
    for (size_t round = 0; round < std::min(sections[i].entries.size(), limit); ++round) {
      turns.emplace_back(sections[i].concern, round, i);
    }
  }
  std::ranges::sort(turns);
  turns.resize(std::min(turns.size(), limit));
  std::vector<size_t> shares(sections.size());
  for (const auto& [concern, round, section] : turns) ++shares[section];
  return shares;
}

}  // namespace gemmlogic::tools
