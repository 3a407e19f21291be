#include "diff/comparison.h"

#include <algorithm>
#include <utility>

#include "diff/table_pairs.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

constexpr size_t kSizesPerTask = 512;

uintptr_t TableId(const Solution& solution) {
  return reinterpret_cast<uintptr_t>(&solution.table().data());
}

Outcome Launching(const std::optional<Choice>& choice, const Selector& selector,
                  const Problem& problem) {
  return {choice, choice ? WhyCannotLaunch(selector, *choice, problem) : ""};
}

// Puts the fallback in place of an empty ranked answer, if there is one.
absl::Status FallBack(const Selector& selector, const Problem& problem,
                      std::optional<Choice>& answer) {
  if (answer) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, selector.Scan(problem));
  if (fallback) answer = fallback->choice;
  return absl::OkStatus();
}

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

// One thread's part of a study.
class Task {
 public:
  Task(const Study& study, uint32_t number, absl::Span<const ComparedDevice* const> devices,
       SolutionMatcher& matcher)
      : study_(study), number_(number), devices_(devices), matcher_(matcher) {}

  absl::StatusOr<TransitionSet> Run(absl::Span<const SizeKey> sizes) && {
    for (const SizeKey& size : sizes) {
      const Problem problem = study_.At(size);
      for (size_t device = 0; device < devices_.size(); ++device) {
        GEMMLOGIC_RETURN_IF_ERROR(Compare(problem, size, device));
      }
    }
    return std::move(found_);
  }

 private:
  absl::Status Compare(const Problem& problem, const SizeKey& size, size_t device) {
    const ComparedDevice& pair = *devices_[device];
    GEMMLOGIC_ASSIGN_OR_RETURN(std::optional<Choice> before, pair.before.Best(problem));
    GEMMLOGIC_ASSIGN_OR_RETURN(std::optional<Choice> after, pair.after.Best(problem));
    bool kept = before && after && matcher_.Same(before->solution, after->solution);
    if (!before && !after) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> old_pool, pair.before.All(problem));
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> new_pool, pair.after.All(problem));
      if (old_pool.empty() && new_pool.empty()) return absl::OkStatus();
      kept = Within(old_pool, new_pool) && Within(new_pool, old_pool);
    }
    GEMMLOGIC_RETURN_IF_ERROR(FallBack(pair.before, problem, before));
    GEMMLOGIC_RETURN_IF_ERROR(FallBack(pair.after, problem, after));
    // An installed library has other fingerprints, so equal pools can have different fallbacks.
    if (kept && (!matcher_.Same(before->solution, after->solution) ||
                 !LaunchChanged(pair, problem, *before, *after))) {
      return absl::OkStatus();
    }
    const Change change = {size, uint64_t{1} << device, number_,
                           before ? before->row : Choice::kNoRow,
                           after ? after->row : Choice::kNoRow};
    std::vector<Change>& changes =
        found_
            .Between(Launching(before, pair.before, problem), Launching(after, pair.after, problem))
            .changes;
    if (!changes.empty() && changes.back().size == size &&
        changes.back().old_row == change.old_row && changes.back().new_row == change.new_row) {
      changes.back().devices |= change.devices;
    } else {
      changes.push_back(change);
    }
    return absl::OkStatus();
  }

  // Returns whether each solution of `part` has its like in `whole`. The two mostly have the same
  // order, so each search starts where the last one ended.
  bool Within(const std::vector<Choice>& part, const std::vector<Choice>& whole) {
    size_t at = 0;
    return std::ranges::all_of(part, [&](const Choice& wanted) {
      for (size_t left = whole.size(); left > 0; --left) {
        if (matcher_.Same(wanted.solution, whole[at++ % whole.size()].solution)) return true;
      }
      return false;
    });
  }

  const Study& study_;
  uint32_t number_;
  absl::Span<const ComparedDevice* const> devices_;
  SolutionMatcher& matcher_;
  TransitionSet found_;
};

}  // namespace

bool SolutionMatcher::Same(const Solution& before, const Solution& after) {
  if (!before.installed() && !after.installed()) return SameSolution(before, after);
  if (before.fingerprint() == after.fingerprint()) return true;
  const std::tuple key(TableId(before), before.slot(), TableId(after), after.slot());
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

TransitionSet::OutcomeKey TransitionSet::KeyOf(const Outcome& outcome) {
  if (!outcome.choice) return {};
  const Solution& solution = outcome.choice->solution;
  return {TableId(solution), solution.slot(), outcome.refusal.empty(), outcome.choice->unranked};
}

Transition& TransitionSet::Between(const Outcome& before, const Outcome& after) {
  const auto [place, added] =
      places_.try_emplace({KeyOf(before), KeyOf(after)}, transitions_.size());
  if (added) transitions_.push_back({before, after});
  return transitions_[place->second];
}

void TransitionSet::Append(TransitionSet other) {
  for (Transition& transition : other.transitions_) {
    const std::vector<Change> more = std::move(transition.changes);
    std::vector<Change>& changes = Between(transition.before, transition.after).changes;
    changes.insert(changes.end(), more.begin(), more.end());
  }
}

absl::StatusOr<TransitionSet> CompareSizes(const Study& study, uint32_t number,
                                           absl::Span<const ComparedDevice* const> devices,
                                           absl::Span<const SizeKey> sizes,
                                           SolutionMatcher& matcher, int jobs) {
  std::vector<absl::StatusOr<TransitionSet>> parts(CeilDiv(sizes.size(), kSizesPerTask));
  ParallelFor(parts.size(), jobs, [&](size_t i) {
    parts[i] =
        Task(study, number, devices, matcher).Run(sizes.subspan(i * kSizesPerTask, kSizesPerTask));
  });
  TransitionSet all;
  for (absl::StatusOr<TransitionSet>& part : parts) {
    if (!part.ok()) return part.status();
    all.Append(*std::move(part));
  }
  return all;
}

}  // namespace gemmlogic::analysis
