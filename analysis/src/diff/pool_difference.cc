#include "diff/pool_difference.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "diff/table_pairs.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

// The solutions of one side that can be in a pool.
struct PoolCandidates {
  // Upstream checks a CU fallback more leniently, so that is a part of what a candidate is.
  using Identity = std::pair<uint64_t, bool>;

  std::vector<std::pair<Choice, Identity>> all;
  absl::flat_hash_set<Identity> identities;
  absl::flat_hash_set<uint64_t> fingerprints;
};

absl::StatusOr<PoolCandidates> PoolCandidatesOf(const Selector& selector) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
  PoolCandidates candidates;
  for (const Table& table : tables) {
    const bool cu_fallback = IsCuFallback(table.hardware(), selector.device(), selector.behavior());
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      if (!solution.referenced() ||
          CheckDevice(solution.spec(), selector.device(), selector.behavior(), cu_fallback)) {
        continue;
      }
      const PoolCandidates::Identity identity(DigestOf(solution), cu_fallback);
      candidates.all.emplace_back(Choice{.solution = solution, .cu_fallback = cu_fallback},
                                  identity);
      candidates.identities.insert(identity);
      candidates.fingerprints.insert(solution.fingerprint());
    }
  }
  return candidates;
}

}  // namespace

absl::StatusOr<PoolDifference> PoolDifference::Of(const ComparedDevice& on) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const PoolCandidates before, PoolCandidatesOf(on.before));
  GEMMLOGIC_ASSIGN_OR_RETURN(const PoolCandidates after, PoolCandidatesOf(on.after));
  PoolDifference difference;
  for (const auto& [own, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    const ProblemType* type = nullptr;
    for (const auto& [choice, identity] : own->all) {
      if (other->identities.contains(identity)) continue;
      const Solution& solution = choice.solution;
      if (type == nullptr || *type != solution.problem_type()) difference.groups_.emplace_back();
      type = &solution.problem_type();
      // Where a side is installed, solutions with different fingerprints can be the same.
      const bool installed = solution.installed() ||
                             (!other->all.empty() && other->all.front().first.solution.installed());
      const bool alone = !installed && !other->fingerprints.contains(solution.fingerprint());
      difference.groups_.back().push_back(
          {choice, alone ? PoolChange::kCertain : PoolChange::kPossible});
    }
  }
  return difference;
}

bool PoolDifference::HasTypeFor(const Group& group, const Query& query) {
  return !CheckType(group.front().choice.solution.problem_type(), query);
}

PoolDifference PoolDifference::OfKind(const Query& query) const {
  PoolDifference part;
  for (const Group& group : groups_) {
    if (HasTypeFor(group, query)) part.groups_.push_back(group);
  }
  return part;
}

PoolChange PoolDifference::For(const Query& query) const {
  PoolChange change = PoolChange::kNone;
  for (const Group& group : groups_) {
    if (!HasTypeFor(group, query)) continue;
    for (const Unmatched& each : group) {
      if (each.change <= change) continue;
      if (CheckSolution(each.choice.solution, query, each.choice.cu_fallback)) continue;
      change = each.change;
      if (change == PoolChange::kCertain) return change;
    }
  }
  return change;
}

}  // namespace gemmlogic::analysis
