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
  if (transition.breaks_launch()) return Concern::kCannotLaunch;
  if (transition.kind() == ChangeKind::kGained) return Concern::kGained;
  const auto type = [](const Outcome& outcome) { return outcome.choice->solution.table().type(); };
  return type(transition.after) > type(transition.before) ? Concern::kFall : Concern::kChanged;
}

Weight WeightOf(absl::Span<const Section::Entry> entries, const Report& report) {
  Weight weight;
  std::vector<SizeKey> sizes;
  for (const Section::Entry& entry : entries) {
    for (const Change& change : entry.transition->changes) {
      const auto devices = static_cast<uint64_t>(std::popcount(change.devices));
      weight.problems += devices;
      weight.calls += devices * report.studies[change.study].calls;
      sizes.push_back(change.size);
    }
  }
  std::ranges::sort(sizes);
  weight.sizes = std::unique(sizes.begin(), sizes.end()) - sizes.begin();
  return weight;
}

std::vector<SolutionFile> SolutionFilesOf(const Report& report) {
  std::map<absl::string_view, std::vector<const SolutionChange*>> by_file;
  for (const absl::string_view verb : {"removed", "edited", "added"}) {
    for (const SolutionChange& change : report.solutions) {
      if (change.verb() == verb) by_file[change.latest().file()].push_back(&change);
    }
  }
  std::vector<SolutionFile> files;
  files.reserve(by_file.size());
  for (auto& [file, changes] : by_file) files.push_back({file, std::move(changes)});
  return files;
}

struct Claim {
  Concern concern;
  size_t items;
};

std::vector<size_t> ShareOut(const std::vector<Claim>& claims, size_t limit) {
  std::vector<std::tuple<Concern, size_t, size_t>> turns;  // With the round and the claim.
  for (size_t i = 0; i < claims.size(); ++i) {
    for (size_t round = 0; round < std::min(claims[i].items, limit); ++round) {
      turns.emplace_back(claims[i].concern, round, i);
    }
  }
  std::ranges::sort(turns);
  turns.resize(std::min(turns.size(), limit));
  std::vector<size_t> shares(claims.size());
  for (const auto& [concern, round, claim] : turns) ++shares[claim];
  return shares;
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

Outline OutlineOf(const Report& report, size_t limit) {
  Outline outline = {.sections = SectionsOf(report), .files = SolutionFilesOf(report)};
  std::vector<Claim> claims(outline.sections.size());
  std::ranges::transform(outline.sections, claims.begin(), [](const Section& section) {
    return Claim{section.concern, section.entries.size()};
  });
  outline.shown_entries = ShareOut(claims, limit);
  claims.resize(outline.files.size());
  std::ranges::transform(outline.files, claims.begin(), [](const SolutionFile& file) {
    return Claim{Concern::kChanged, file.changes.size()};
  });
  outline.shown_solutions = ShareOut(claims, limit);
  return outline;
}

}  // namespace gemmlogic::tools
