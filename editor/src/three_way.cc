// Positions mean nothing across branches, so every solution first gets a slot that does. A side's
// solution has the slot of the ancestor's solution with its fingerprint, or else, as an edit of it,
// of the one with its UID or name. Any other is new, and shares a slot only with an equal new one.
//
//             solutions   slots     rows
//   ancestor  A B         0 1       s: A   t: B
//   ours      A B X       0 1 2     s: A   t: B   u: X
//   theirs    B Y         1 3       s: Y   t: B
//   merged    B X Y       1 2 3     s: Y   t: B   u: X
//
// Rows are then merged size by size, and solutions slot by slot. A solution that one side removed
// stays if a merged row names it.

#include "three_way.h"

#include <algorithm>
#include <deque>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/row_numbers.h"

namespace gemmlogic::editor {
namespace {

// Returns whose version to take, where `same` tells whether two versions are alike.
template <typename Version, typename Same>
Pick PickBy(const Version& ancestor, const Version& ours, const Version& theirs, Same same) {
  if (same(theirs, ancestor) || same(ours, theirs)) return Pick::kOurs;
  return same(ours, ancestor) ? Pick::kTheirs : Pick::kConflict;
}

struct Side {
  explicit Side(const Source& file)
      : source(file), rows(file), slots(file.solution_count(), kNone) {}

  static constexpr uint32_t kNone = UINT32_MAX;

  uint32_t PositionOf(uint32_t slot) const {
    return slot < positions.size() ? positions[slot] : kNone;
  }
  const LogicSolution& At(uint32_t slot) const { return source.logic.solutions[positions[slot]]; }
  void Put(uint32_t position, uint32_t slot) {
    positions.resize(std::max<size_t>(positions.size(), slot + 1), kNone);
    positions[slot] = position;
    slots[position] = slot;
  }

  const Source& source;
  const RowsBySize rows;
  // The slot of each position, and the position of each slot.
  std::vector<uint32_t> slots;
  std::vector<uint32_t> positions;
};

// The rows that a side has for one size.
struct SizeRows {
  SizeRows(const Side& side, const RowKey& size) {
    for (const uint32_t row : side.rows[size]) {
      slots.push_back(side.slots[side.source.SolutionOf(row)]);
      fingerprints.push_back(side.At(slots.back()).fingerprint);
      speeds.push_back(side.source.SpeedOf(row).ToCanonical());
    }
  }

  std::vector<uint32_t> slots;
  std::vector<uint64_t> fingerprints;
  std::vector<std::string> speeds;
};

Pick PickRows(const SizeRows& ancestor, const SizeRows& ours, const SizeRows& theirs) {
  const auto same_meaning = [](const SizeRows& a, const SizeRows& b) {
    return a.fingerprints == b.fingerprints && a.speeds == b.speeds;
  };
  // They may have moved the rows to an equal solution, to remove this one.
  if (same_meaning(ours, ancestor) && ours.slots == ancestor.slots && theirs.slots != ours.slots) {
    return Pick::kTheirs;
  }
  // What either did to the solution itself is merged there.
  if (ours.slots == theirs.slots) {
    return PickBy(ancestor.speeds, ours.speeds, theirs.speeds, std::equal_to());
  }
  return PickBy(ancestor, ours, theirs, same_meaning);
}

class ThreeWay {
 public:
  ThreeWay(const Source& ancestor, const Source& ours, const Source& theirs,
           std::vector<Conflict>& conflicts)
      : ancestor_(ancestor),
        ours_(ours),
        theirs_(theirs),
        conflicts_(conflicts),
        plans_{Plan(ours), Plan(ours)},
        slot_count_(ancestor.solution_count()) {}

  std::array<Plan, 2> Run() && {
    for (uint32_t i = 0; i < slot_count_; ++i) ancestor_.Put(i, i);
    AssignSlots(ours_);
    AssignSlots(theirs_);
    uids_.AddAll(ours_.source.text);
    removed_.resize(ours_.source.solution_count());
    places_.resize(slot_count_);
    for (uint32_t slot = 0; slot < slot_count_; ++slot) MergeSolution(slot);
    MergeRows();
    for (const Plan& plan : plans_) {
      for (const PlannedRow& row : plan.rows) removed_[row.solution] = false;
    }
    for (Plan& plan : plans_) {
      plan.Remove(removed_);
      plan.renumber =
          !FindDoubtfulRow(ours_.source.logic) || !FindDoubtfulRow(theirs_.source.logic);
    }
    return std::move(plans_);
  }

 private:
  // Gives each solution of `side` without a slot the first free one of `other` with the same key.
  // An empty key matches nothing.
  template <typename KeyOf>
  static void Match(Side& side, const Side& other, uint32_t first_slot, KeyOf key_of) {
    absl::flat_hash_map<std::string, std::deque<uint32_t>> free;
    for (uint32_t position = 0; position < other.slots.size(); ++position) {
      const uint32_t slot = other.slots[position];
      if (slot < first_slot || side.PositionOf(slot) != Side::kNone) continue;
      free[key_of(other.At(slot), position)].push_back(slot);
    }
    free.erase("");
    for (uint32_t position = 0; position < side.slots.size(); ++position) {
      if (side.slots[position] != Side::kNone) continue;
      const auto found = free.find(key_of(side.source.logic.solutions[position], position));
      if (found == free.end() || found->second.empty()) continue;
      side.Put(position, found->second.front());
      found->second.pop_front();
    }
  }

  void AssignSlots(Side& side) {
    const auto fingerprint = [](const LogicSolution& solution, uint32_t /*position*/) {
      return FormatFingerprint(solution.fingerprint);
    };
    const auto uid = [](const LogicSolution& solution, uint32_t /*position*/) {
      return std::string(solution["SolutionUID"].text());
    };
    const auto name = [](const LogicSolution& solution, uint32_t position) {
      return solution.name.empty() ? absl::StrCat(position) : std::string(solution.name);
    };
    Match(side, ancestor_, 0, uid);
    Match(side, ancestor_, 0, [&](const LogicSolution& solution, uint32_t position) {
      return absl::StrCat(fingerprint(solution, position), solution.name);
    });
    Match(side, ancestor_, 0, fingerprint);
    Match(side, ancestor_, 0, name);
    if (&side == &theirs_) Match(side, ours_, ancestor_.source.solution_count(), fingerprint);
    for (uint32_t position = 0; position < side.slots.size(); ++position) {
      if (side.slots[position] == Side::kNone) side.Put(position, slot_count_++);
    }
  }

  bool Edited(const Side& side, uint32_t slot) const {
    return side.At(slot).fingerprint != ancestor_.At(slot).fingerprint;
  }

  // Returns the changes that give our solution in `slot` the values of another side's.
  Values ChangesTo(const Side& side, uint32_t slot) const {
    Values changes;
    for (const Side* each : {&side, &ours_}) {
      for (const absl::string_view key : each->source.KeysOf(each->positions[slot])) {
        if (SameValue(ValueOf(side, slot, key), ValueOf(ours_, slot, key))) continue;
        changes[std::string(key)] = side.source.TextOf(side.positions[slot], key);
      }
    }
    return changes;
  }

  static Node ValueOf(const Side& side, uint32_t slot, absl::string_view key) {
    return side.source.ValueOf(side.positions[slot], key);
  }

  void AddConflict(uint32_t slot, absl::string_view what) {
    conflicts_.push_back({"solution", absl::StrCat("solution ", slot, " of the ancestor: ", what)});
  }

  void MergeSolution(uint32_t slot) {
    const bool is_old = slot < ancestor_.source.solution_count();
    const uint32_t ours = places_[slot] = ours_.PositionOf(slot);
    const uint32_t theirs = theirs_.PositionOf(slot);
    if (ours == Side::kNone && theirs != Side::kNone) {
      places_[slot] = static_cast<uint32_t>(removed_.size());
      PlannedSolution solution = {&theirs_.source, theirs};
      uids_.Claim(theirs_.source, theirs, solution.changes);
      for (Plan& plan : plans_) plan.solutions.push_back(solution);
      removed_.push_back(is_old && !Edited(theirs_, slot));
      if (!is_old || removed_.back()) return;
      plans_[0].solutions.back() = {&ancestor_.source, slot};
      AddConflict(slot, "ours removes it and theirs edits it; ours shows it as it was");
    } else if (is_old && ours != Side::kNone && theirs == Side::kNone) {
      removed_[ours] = !Edited(ours_, slot);
      if (removed_[ours]) return;
      plans_[1].solutions[ours].changes = ChangesTo(ancestor_, slot);
      AddConflict(slot, "ours edits it and theirs removes it; theirs shows it as it was");
    } else if (is_old && ours != Side::kNone) {
      MergeKeys(slot);
    }
  }

  // Parameters from two tuning runs make a kernel that nobody has run, so they are not mixed.
  void MergeKeys(uint32_t slot) {
    const uint32_t ours = ours_.positions[slot];
    bool conflict = Edited(ours_, slot) && Edited(theirs_, slot) &&
                    ours_.At(slot).fingerprint != theirs_.At(slot).fingerprint;
    Values changes;
    for (const Side* side : {&ancestor_, &theirs_}) {
      for (const absl::string_view key : side->source.KeysOf(side->positions[slot])) {
        const Pick pick = PickValue(ValueOf(ancestor_, slot, key), ValueOf(ours_, slot, key),
                                    ValueOf(theirs_, slot, key));
        conflict = conflict || pick == Pick::kConflict;
        if (pick != Pick::kTheirs) continue;
        changes[std::string(key)] = theirs_.source.TextOf(theirs_.positions[slot], key);
      }
    }
    if (conflict) {
      changes = ChangesTo(theirs_, slot);
      const auto key = [](std::string* out, const auto& change) { *out += change.first; };
      AddConflict(slot, "both sides edit it, and differ in " + absl::StrJoin(changes, ", ", key));
    } else {
      plans_[0].solutions[ours].changes = changes;
    }
    plans_[1].solutions[ours].changes = std::move(changes);
  }

  std::string Describe(const Side& side, const RowKey& size) const {
    if (side.rows[size].empty()) return "removes it";
    const uint32_t row = side.rows[size].front();
    const LogicSolution& solution = side.source.logic.solutions[side.source.SolutionOf(row)];
    return absl::StrCat("has solution ", FormatFingerprint(solution.fingerprint), " at speed ",
                        side.source.SpeedOf(row).ToString());
  }

  void MergeRows() {
    std::vector<RowKey> sizes = theirs_.rows.sizes();
    for (const RowKey& size : ours_.rows.sizes()) {
      if (theirs_.rows[size].empty()) sizes.push_back(size);
    }
    std::vector<RowSwap> swaps[2];
    for (const RowKey& size : sizes) {
      const Pick pick = PickRows({ancestor_, size}, {ours_, size}, {theirs_, size});
      if (pick == Pick::kOurs) continue;
      RowSwap& swap = swaps[1].emplace_back(RowSwap{ours_.rows[size]});
      for (const uint32_t row : theirs_.rows[size]) {
        const uint32_t slot = theirs_.slots[theirs_.source.SolutionOf(row)];
        swap.rows.push_back({&theirs_.source, row, places_[slot]});
      }
      if (pick == Pick::kTheirs) {
        swaps[0].push_back(swap);
        continue;
      }
      const Side& side = swap.places.empty() ? theirs_ : ours_;
      conflicts_.push_back(
          {"size",
           absl::StrCat("size ", side.source.SizeOf(side.rows[size].front()).ToString(), ": ours ",
                        Describe(ours_, size), ", and theirs ", Describe(theirs_, size))});
    }
    for (const size_t i : {0, 1}) plans_[i].Swap(swaps[i]);
  }

  Side ancestor_;
  Side ours_;
  Side theirs_;
  std::vector<Conflict>& conflicts_;
  std::array<Plan, 2> plans_;
  uint32_t slot_count_;
  Uids uids_;
  // The index of each slot in the plans, and for each of those whether a side has removed it.
  std::vector<uint32_t> places_;
  std::vector<bool> removed_;
};

}  // namespace

Pick PickValue(Node ancestor, Node ours, Node theirs) {
  const Pick pick = PickBy(ancestor, ours, theirs, [](Node a, Node b) {
    return SameValue(a, b) && (a.kind() == b.kind() || !a.has_value());
  });
  return pick != Pick::kConflict ? pick : PickBy(ancestor, ours, theirs, SameValue);
}

std::array<Plan, 2> PlanThreeWay(const Source& ancestor, const Source& ours, const Source& theirs,
                                 std::vector<Conflict>& conflicts) {
  return ThreeWay(ancestor, ours, theirs, conflicts).Run();
}

}  // namespace gemmlogic::editor
