#include "diff/derived_problems.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "diff/derived_sizes.h"
#include "diff/derived_studies.h"
#include "diff/details.h"
#include "diff/limit_sizes.h"
#include "diff/size_sampler.h"
#include "diff/witnesses.h"
#include "gemmlogic/logic/status_macros.h"
#include "in_blocks.h"

namespace gemmlogic::analysis {
namespace {

// How much of one kind of search a whole diff makes, and the least and the most for one study.
struct SearchBudget {
  // Returns a study's part, if all of them together make this effort for each size.
  size_t PartAt(size_t effort) const { return std::clamp(whole / (1 + effort), fewest, most); }

  size_t whole;
  size_t fewest;
  size_t most;
};

// These are the sampled sizes, and the starting points of the search for limits.
constexpr SearchBudget kSamples = {300'000, 200, 20'000};
constexpr SearchBudget kStarts = {400, 2, 12};
// These two are for sizes at which no table is known to differ: the keys of the tables that have
// not changed, and the samples that look for changes of the pool alone.
constexpr SearchBudget kUnchangedKeys = {400'000, 32, SIZE_MAX};
constexpr SearchBudget kPoolSamples = {400'000, 32, 1'000};

// What each study of a diff gets of those.
struct SearchParts {
  size_t samples;
  size_t starts;
  size_t unchanged_keys;
  size_t pool_samples;
};

// Returns about how many lookups in a table it takes to ask about one size of a study.
size_t EffortOf(const DerivedStudy& derived) {
  // The latency model estimates every solution of its table.
  constexpr size_t kEstimatesPerLookup = 4;
  size_t estimates = 0;
  for (const TablePair* pair : derived.tables) {
    if (Info(pair->type()).predicted) estimates += pair->versions().back()->table.solution_count();
  }
  return derived.study.devices.size() * (1 + estimates / kEstimatesPerLookup);
}

// Whether problems are lost or stop running that had a solution which was meant for them. That a
// kernel for some tuned size also stood in as a fallback at an extreme one was only luck.
bool LosesItsOwnAnswer(const Transition& transition) {
  if (transition.kind() != ChangeKind::kLost && !transition.stops_running()) return false;
  const Choice& before = *transition.before.choice;
  return !before.unranked || !Info(before.solution.table().type()).ranked;
}

// Compares one derived study.
class StudyComparison {
 public:
  StudyComparison(const DerivedStudy& derived, int jobs, Findings& findings)
      : derived_(derived), jobs_(jobs), findings_(findings), studies_(findings.report().studies) {}

  absl::Status Run(const SearchParts& parts) && {
    for (const Device& device : derived_.study.devices) {
      GEMMLOGIC_ASSIGN_OR_RETURN(comparers_.emplace_back(), findings_.ComparerFor(device, Shape()));
    }
    Begin(derived_.study);
    std::vector<SizeKey> sizes = KeySizes(derived_.tables, parts.unchanged_keys);
    if (derived_.differs_between_keys) {
      const std::vector<SizeKey> boundaries = BoundarySizes(derived_.tables, sizes);
      sizes.insert(sizes.end(), boundaries.begin(), boundaries.end());
    }
    GEMMLOGIC_RETURN_IF_ERROR(Keep(sizes));
    if (derived_.pool_may_differ) {
      const size_t samples = derived_.differs_between_keys
                                 ? parts.samples
                                 : std::min(parts.samples, parts.pool_samples);
      const SizeSampler sampler(derived_.tables);
      GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet sampled, Compare(sampler.Draw(samples)));
      GEMMLOGIC_RETURN_IF_ERROR(Keep(Witnesses(std::move(sampled).Release(), found_)));
      GEMMLOGIC_RETURN_IF_ERROR(CompareExtremes(sampler, parts.starts));
    }
    findings_.Add(std::move(found_));
    return absl::OkStatus();
  }

 private:
  // Makes it the current study, which is the last of the report's.
  void Begin(const Study& study) {
    studies_.push_back(study);
    studies_.back().environment = findings_.report().after.options.environment;
  }

  // Tries huge sizes and small workspaces.
  absl::Status CompareExtremes(const SizeSampler& sampler, size_t starts) {
    std::vector<Transition> usual;
    std::vector<SizeKey> usual_sizes;
    if (derived_.differs_between_keys) usual_sizes = sampler.Draw(kSamples.fewest);
    for (const Transition& each : found_.transitions()) {
      usual.push_back({each.before, each.after, {each.changes.front()}});
      usual_sizes.push_back(each.changes.front().size);
    }
    Study study = derived_.study;
    for (const uint64_t workspace : {derived_.study.problem.workspace, uint64_t{0}}) {
      study.problem.workspace = workspace;
      std::vector<SizeKey> sizes;
      if (derived_.differs_between_keys) {
        GEMMLOGIC_ASSIGN_OR_RETURN(sizes,
                                   LimitSizes(study, comparers_, derived_.tables, starts, jobs_));
      }
      if (workspace == 0) sizes.insert(sizes.end(), usual_sizes.begin(), usual_sizes.end());
      GEMMLOGIC_RETURN_IF_ERROR(KeepNews(study, sizes));
    }
    // A solution that takes more workspace than the last one fails a caller who offers only that.
    for (const Transition& each : usual) {
      const Change& change = each.changes.front();
      const ComparedDevice& on = comparers_[std::countr_zero(change.devices)]->on();
      const Problem problem = derived_.study.At(change.size);
      study.problem.workspace = WorkspaceOf(each.before, problem, on.before);
      if (study.problem.workspace == 0 ||
          study.problem.workspace >= WorkspaceOf(each.after, problem, on.after)) {
        continue;
      }
      GEMMLOGIC_RETURN_IF_ERROR(KeepNews(study, {change.size}));
    }
    return absl::OkStatus();
  }

  // Compares a variant of the study at `sizes`. Such problems are rare in practice, so one is kept
  // only if it shows a new loss, or the first change of all.
  absl::Status KeepNews(const Study& study, const std::vector<SizeKey>& sizes) {
    Begin(study);
    GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet tried, Compare(sizes));
    std::vector<Transition> news = std::move(tried).Release();
    if (!found_.transitions().empty()) {
      std::erase_if(news, [](const Transition& each) { return !LosesItsOwnAnswer(each); });
    }
    const std::vector<SizeKey> witnesses = Witnesses(std::move(news), found_);
    if (!witnesses.empty()) return Keep(witnesses);
    studies_.pop_back();
    return absl::OkStatus();
  }

  // Compares the current study at `sizes`, and counts them.
  absl::Status Keep(const std::vector<SizeKey>& sizes) {
    GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet found, Compare(sizes));
    found_.Append(std::move(found));
    for (const Device& device : derived_.study.devices) {
      findings_.CountCompared(device, sizes.size(), sizes.size());
    }
    return absl::OkStatus();
  }

  // Returns the answers that differ for the current study at `sizes`.
  absl::StatusOr<TransitionSet> Compare(const std::vector<SizeKey>& sizes) const {
    TransitionSet all;
    GEMMLOGIC_RETURN_IF_ERROR(InBlocks<TransitionSet>(
        sizes.size(), jobs_,
        [&](size_t index, TransitionSet& part) { return CompareSize(sizes[index], part); },
        [&](TransitionSet& part) { all.Append(std::move(part)); }));
    return all;
  }

  absl::Status CompareSize(const SizeKey& size, TransitionSet& found) const {
    const Problem problem = studies_.back().At(size);
    const bool touched = derived_.touched.Contains(size);
    for (size_t device = 0; device < comparers_.size(); ++device) {
      Comparer& comparer = *comparers_[device];
      GEMMLOGIC_ASSIGN_OR_RETURN(
          const Answers answers,
          touched ? comparer.Compare(problem) : comparer.CompareWhereRankedAlike(problem));
      if (!answers.changed) continue;
      const Change change = {size, uint64_t{1} << device,
                             static_cast<uint32_t>(studies_.size() - 1), RowOf(answers.before),
                             RowOf(answers.after)};
      std::vector<Change>& changes =
          found
              .Between(OutcomeOf(answers.before, comparer.on().before, problem),
                       OutcomeOf(answers.after, comparer.on().after, problem))
              .changes;
      if (!changes.empty() && changes.back().size == size &&
          changes.back().old_row == change.old_row && changes.back().new_row == change.new_row) {
        changes.back().devices |= change.devices;
      } else {
        changes.push_back(change);
      }
    }
    return absl::OkStatus();
  }

  const DerivedStudy& derived_;
  int jobs_;
  Findings& findings_;
  std::vector<Study>& studies_;
  std::vector<Comparer*> comparers_;  // There is one for each device of the study.
  TransitionSet found_;
};

}  // namespace

absl::Status CompareDerivedProblems(const Sides& sides, const std::vector<TablePair>& pairs,
                                    int jobs, Findings& findings) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<DerivedStudy> studies,
                             DeriveStudies(sides, pairs, findings.report().default_devices));
  size_t sampled = 0;
  size_t effort = 0;
  for (const DerivedStudy& each : studies) {
    if (each.differs_between_keys) sampled += each.study.devices.size();
    effort += EffortOf(each);
  }
  const SearchParts parts = {kSamples.PartAt(sampled), kStarts.PartAt(sampled),
                             kUnchangedKeys.PartAt(effort), kPoolSamples.PartAt(effort)};
  for (const DerivedStudy& each : studies) {
    GEMMLOGIC_RETURN_IF_ERROR(StudyComparison(each, jobs, findings).Run(parts));
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::analysis
