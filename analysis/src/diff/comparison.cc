#include "diff/comparison.h"

#include <algorithm>
#include <utility>

#include "diff/table_pairs.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/status_macros.h"
#include "solutions/type_fields.h"

namespace gemmlogic::analysis {
namespace {

// Whether both sides follow one release on one kind of device.
bool SameSetting(const ComparedDevice& on) {
  return on.before.behavior() == on.after.behavior() &&
         ServedAlike(on.before.device(), on.after.device());
}

// Whether all is equal that the two plans are made from.
bool SameInputs(const ComparedDevice& on, const Choice& before, const Choice& after) {
  return SameSetting(on) && before.cu_fallback == after.cu_fallback &&
         DigestOf(before.solution) == DigestOf(after.solution);
}

bool SameKernel(const KernelLaunch& a, const KernelLaunch& b) {
  return a.role == b.role && (a.role == KernelLaunch::Role::kMain || a.name() == b.name()) &&
         a.workgroup_size == b.workgroup_size && a.workgroups == b.workgroups &&
         a.cluster == b.cluster && a.arguments() == b.arguments();
}

// Each operand has a value of its own, so that arguments which trade places show.
Operands DistinctOperands(double beta) {
  Operands operands = {.alpha = 2, .beta = beta, .activation = {3, 4}, .seed = 5};
  DeviceAddress next = 0;
  for (DeviceAddress* address : {&operands.a, &operands.b, &operands.c, &operands.d, &operands.e,
                                 &operands.bias, &operands.scale_a, &operands.scale_b,
                                 &operands.scale_c, &operands.scale_d, &operands.scale_alpha_vector,
                                 &operands.amax_d, &operands.workspace, &operands.synchronizer}) {
    *address = next += DeviceAddress{1} << 40;
  }
  return operands;
}

// Whether a problem that keeps its solution has changed all the same. Two releases or devices get
// other arguments for almost any kernel, so between them only a refusal counts.
bool LaunchChanged(const ComparedDevice& on, const Problem& problem, const Choice& before,
                   const Choice& after) {
  if (SameInputs(on, before, after)) return false;
  if (WhyCannotLaunch(on.before, before, problem).empty() !=
      WhyCannotLaunch(on.after, after, problem).empty()) {
    return true;
  }
  return SameSetting(on) && !before.solution.installed() && !after.solution.installed() &&
         !SameLaunch(on, problem, before, after).value_or(true);
}

}  // namespace

bool SolutionMatcher::Same(const Solution& before, const Solution& after) {
  if (!before.installed() && !after.installed()) return SameSolution(before, after);
  if (before.fingerprint() == after.fingerprint()) return true;
  if (!SameTile(before, after)) return false;
  const std::tuple key(&before.table().data(), before.slot(), &after.table().data(), after.slot());
  std::unique_lock lock(mutex_);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  lock.unlock();
  const bool same = SameSolution(before, after);
  lock.lock();
  known_.emplace(key, same);
  return same;
}

std::optional<bool> SameLaunch(const ComparedDevice& on, const Problem& problem,
                               const Choice& before, const Choice& after) {
  if (SameInputs(on, before, after)) return true;
  if (on.before.device().target != on.after.device().target) return false;
  for (const double beta : {0.0, 1.0}) {
    const Operands operands = DistinctOperands(beta);
    LaunchPlan old_plan;
    LaunchPlan new_plan;
    const absl::Status old_status = Plan(on.before, before, problem, operands, old_plan);
    const absl::Status new_status = Plan(on.after, after, problem, operands, new_plan);
    if (absl::IsUnimplemented(old_status) || absl::IsUnimplemented(new_status)) return std::nullopt;
    if (old_status.ok() != new_status.ok()) return false;
    if (old_status.ok() &&
        (old_plan.workspace_bytes != new_plan.workspace_bytes ||
         old_plan.synchronizer_bytes != new_plan.synchronizer_bytes ||
         !std::ranges::equal(old_plan.kernels(), new_plan.kernels(), SameKernel))) {
      return false;
    }
  }
  return true;
}

Outcome OutcomeOf(const std::optional<Choice>& choice, const Selector& selector,
                  const Problem& problem) {
  return {choice, choice ? WhyCannotLaunch(selector, *choice, problem) : ""};
}

absl::StatusOr<Answers> Comparer::Compare(const Problem& problem) {
  Answers answers = {.changed = true};
  auto& [before, after, changed] = answers;
  GEMMLOGIC_ASSIGN_OR_RETURN(before, on_.before.Best(problem));
  GEMMLOGIC_ASSIGN_OR_RETURN(after, on_.after.Best(problem));
  if (before && after) {
    changed = !matcher_.Same(before->solution, after->solution) ||
              LaunchChanged(on_, problem, *before, *after);
  } else if (before) {
    GEMMLOGIC_ASSIGN_OR_RETURN(after, after_.Find(problem));
  } else if (after) {
    GEMMLOGIC_ASSIGN_OR_RETURN(before, before_.Find(problem));
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(const PoolChange pools, JudgePools(problem));
    return CompareUnranked(problem, pools);
  }
  return answers;
}

absl::StatusOr<Answers> Comparer::CompareWhereRankedAlike(const Problem& problem) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const PoolChange pools, JudgePools(problem));
  if (pools == PoolChange::kNone) return Answers();
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> ranked, on_.after.Best(problem));
  return ranked ? Answers() : CompareUnranked(problem, pools);
}

absl::StatusOr<PoolChange> Comparer::JudgePools(const Problem& problem) {
  std::call_once(pools_known_, [&] {
    if (SameSetting(on_)) pools_ = PoolDifference::Of(on_);
  });
  if (!pools_) return PoolChange::kPossible;
  if (!pools_->ok()) return pools_->status();
  const PoolDifference& difference = **pools_;
  if (difference.empty()) return PoolChange::kNone;
  const Query query = on_.after.QueryFor(problem);
  const auto narrow = [&] { return difference.OfKind(query); };
  GEMMLOGIC_ASSIGN_OR_RETURN(const PoolDifference* part, pools_of_kind_.For(problem, narrow));
  return (part != nullptr ? *part : difference).For(query);
}

absl::StatusOr<Answers> Comparer::CompareUnranked(const Problem& problem, PoolChange pools) {
  if (pools == PoolChange::kNone) return Answers();
  Answers answers;
  auto& [before, after, changed] = answers;
  GEMMLOGIC_ASSIGN_OR_RETURN(before, before_.Find(problem));
  GEMMLOGIC_ASSIGN_OR_RETURN(after, after_.Find(problem));
  if (!before || !after) {
    changed = before || after;
    return answers;
  }
  // Equal pools have the same fallback, unless a side is installed and so has other fingerprints.
  const bool same = matcher_.Same(before->solution, after->solution);
  const bool installed = before->solution.installed() || after->solution.installed();
  changed = pools == PoolChange::kCertain ||
            (same ? LaunchChanged(on_, problem, *before, *after) : !installed);
  if (!changed) {
    GEMMLOGIC_ASSIGN_OR_RETURN(changed, PoolsDiffer(problem));
  }
  return answers;
}

absl::StatusOr<bool> Comparer::PoolsDiffer(const Problem& problem) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> before, on_.before.All(problem));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> after, on_.after.All(problem));
  // The two mostly have the same order, so each search starts where the last one ended.
  const auto within = [&](const std::vector<Choice>& part, const std::vector<Choice>& whole) {
    size_t at = 0;
    return std::ranges::all_of(part, [&](const Choice& wanted) {
      for (size_t left = whole.size(); left > 0; --left) {
        if (matcher_.Same(wanted.solution, whole[at++ % whole.size()].solution)) return true;
      }
      return false;
    });
  };
  return !within(before, after) || !within(after, before);
}

}  // namespace gemmlogic::analysis
