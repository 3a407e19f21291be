#include "diff/solution_changes.h"

#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace gemmlogic::analysis {
namespace {

using Version = std::optional<TablePair::Version>;
// By slot.
using Solutions = std::map<uint32_t, Solution>;

Solutions OnlyIn(const Version& version, const Version& other) {
  Solutions only;
  if (!version) return only;
  std::set<uint64_t> known;
  for (uint32_t slot = 0; other && slot < other->table.solution_count(); ++slot) {
    known.insert(other->table.solution(slot).fingerprint());
  }
  for (uint32_t slot = 0; slot < version->table.solution_count(); ++slot) {
    const Solution solution = version->table.solution(slot);
    if (known.insert(solution.fingerprint()).second) only.emplace(slot, solution);
  }
  return only;
}

// Where some solutions of a table stand: at a key, or else at a position of a file.
struct TableSlot {
  SizeKey size = {};
  SizeKey upper = {};
  absl::string_view file;
  uint32_t position = 0;

  bool operator<(const TableSlot& other) const {
    return std::tie(size, upper, position, file) <
           std::tie(other.size, other.upper, other.position, other.file);
  }
};

std::map<TableSlot, uint32_t> PlacesOf(const Solutions& solutions,
                                       const TablePair::Version& version) {
  std::map<TableSlot, uint32_t> places;
  for (const uint32_t index : version.changed_rows) {
    const Row row = version.table.row(index);
    if (solutions.contains(row.solution))
      places.emplace(TableSlot{row.size, row.upper}, row.solution);
  }
  for (const auto& [slot, solution] : solutions) {
    if (HasRows(version.table.type()) && solution.referenced()) continue;
    places.emplace(TableSlot{.file = solution.file(), .position = solution.position()}, slot);
  }
  return places;
}

void AddChanges(const TablePair& pair, std::vector<SolutionChange>& changes) {
  Solutions removed = OnlyIn(pair.before, pair.after);
  Solutions added = OnlyIn(pair.after, pair.before);
  std::map<uint32_t, SolutionChange> edited;
  if (!removed.empty() && !added.empty()) {
    const std::map<TableSlot, uint32_t> new_places = PlacesOf(added, *pair.after);
    for (const auto& [place, old_slot] : PlacesOf(removed, *pair.before)) {
      const auto successor = new_places.find(place);
      if (successor == new_places.end()) continue;
      const uint32_t new_slot = successor->second;
      if (!removed.contains(old_slot) || !added.contains(new_slot)) continue;
      edited[new_slot] = {removed.extract(old_slot).mapped(), added.extract(new_slot).mapped()};
    }
  }
  for (const auto& [slot, solution] : removed) changes.push_back({solution, std::nullopt});
  for (const auto& [slot, change] : edited) changes.push_back(change);
  for (const auto& [slot, solution] : added) changes.push_back({std::nullopt, solution});
}

}  // namespace

std::vector<SolutionChange> FindSolutionChanges(const std::vector<TablePair>& pairs) {
  std::vector<SolutionChange> changes;
  for (const TablePair& pair : pairs) AddChanges(pair, changes);
  return changes;
}

}  // namespace gemmlogic::analysis
