#include "gemmlogic/analysis/diff.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "binding.h"
#include "diff/changed_files.h"
#include "diff/comparison.h"
#include "diff/derived_sizes.h"
#include "diff/derived_studies.h"
#include "diff/details.h"
#include "diff/file_summaries.h"
#include "diff/limit_sizes.h"
#include "diff/problem_kinds.h"
#include "diff/proof.h"
#include "diff/solution_changes.h"
#include "diff/witnesses.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

// Sampled sizes, times devices, of a whole diff; and the sizes that one study gets of them.
constexpr size_t kSamples = 300'000;
constexpr size_t kFewestSamples = 200;
constexpr size_t kMostSamples = 20'000;
// The most that a study gets whose tables differ only at their keys, to find changes of the pool.
constexpr size_t kPoolSamples = 1'000;
// Starting points of the search for limits, times devices, of a whole diff; and those of one study.
constexpr size_t kStarts = 400;
constexpr size_t kFewestStarts = 2;
constexpr size_t kMostStarts = 12;

bool HasFallback(const Transition& transition) {
  const auto unranked = [](const Outcome& side) { return side.choice && side.choice->unranked; };
  return unranked(transition.before) || unranked(transition.after);
}

// Whether problems are lost or stop running that had a solution which was meant for them. That a
// kernel for some tuned size also stood in as a fallback at an extreme one was only luck.
bool LosesItsOwnAnswer(const Transition& transition) {
  if (transition.kind() != ChangeKind::kLost && !transition.stops_running()) return false;
  const Choice& before = *transition.before.choice;
  return !before.unranked || !Info(before.solution.table().type()).ranked;
}

class Differ {
 public:
  Differ(DiffReport& report, int jobs) : report_(report), jobs_(jobs) {}

  absl::Status CompareDerived(const Sides& sides, const std::vector<TablePair>& pairs,
                              const std::vector<Device>& devices) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<DerivedStudy> studies,
                               DeriveStudies(sides, pairs, devices));
    size_t sampled = 1;
    for (const DerivedStudy& each : studies) {
      if (each.differs_between_keys) sampled += each.study.devices.size();
    }
    const size_t starts = std::clamp(kStarts / sampled, kFewestStarts, kMostStarts);
    const size_t samples = std::clamp(kSamples / sampled, kFewestSamples, kMostSamples);
    for (const DerivedStudy& each : studies)
      GEMMLOGIC_RETURN_IF_ERROR(CompareDerived(each, samples, starts));
    return absl::OkStatus();
  }

  absl::Status CompareShapes(std::vector<Shape> shapes, const std::vector<Device>& devices) {
    if (report_.after.device) {
      for (Shape& shape : shapes) shape.device.reset();
    }
    for (const Shape& shape : MergeEqual(shapes)) {
      const Problem& problem = shape.problem;
      const SizeKey size = {problem.m, problem.n, problem.batch, problem.k};
      for (const Device& device : shape.device ? std::vector{*shape.device} : devices) {
        GEMMLOGIC_RETURN_IF_ERROR(Begin({problem, {device}, shape.calls}, shape));
        GEMMLOGIC_ASSIGN_OR_RETURN(const TransitionSet found, Compare({size}));
        if (found.transitions().empty()) GEMMLOGIC_RETURN_IF_ERROR(Inspect(problem, device));
        Record(1, found);
      }
    }
    return absl::OkStatus();
  }

  // Returns what keeps the given shapes whose answers did not change from being proved the same.
  Notes Finish() && {
    report_.transitions = std::move(found_).Release();
    unanswered_.Mention("No solution on either side", report_.notes);
    unranked_.Mention("The same pool on both sides, from which hipBLASLt's pick is arbitrary",
                      report_.notes);
    if (std::ranges::any_of(report_.transitions, HasFallback)) {
      report_.notes.push_back(absl::StrCat("Where an answer is a fallback, ", DescribeFallback(),
                                           ". The one shown stands for that pool."));
    }
    refused_.Mention("The same kernel, which cannot launch", report_.notes);
    Notes doubts;
    relaunched_.Mention("The same kernel, with a launch that differs or cannot be compared",
                        doubts);
    unmatched_.Mention("Kernels that can be compared on some of their parameters only", doubts);
    return doubts;
  }

 private:
  // Given problems that have not changed, and about which there is something to say.
  struct Unchanged {
    uint64_t count = 0;
    std::string first;

    void Add(const Problem& problem, const Device& device, absl::string_view detail = "") {
      if (count++ > 0) return;
      first = absl::StrCat(DescribeProblem(problem), " on ", DeviceName(device),
                           detail.empty() ? "" : ": ", detail);
    }
    void Mention(absl::string_view what, std::vector<std::string>& notes) const {
      if (count == 0) return;
      notes.push_back(absl::StrCat(what, ": ", count, " of the problems, such as ", first, "."));
    }
  };

  absl::Status CompareDerived(const DerivedStudy& derived, size_t samples, size_t starts) {
    GEMMLOGIC_RETURN_IF_ERROR(Begin(derived.study, Shape()));
    std::vector<SizeKey> sizes = KeySizes(derived.tables);
    if (derived.differs_between_keys) {
      const std::vector<SizeKey> boundaries = BoundarySizes(derived.tables, sizes);
      sizes.insert(sizes.end(), boundaries.begin(), boundaries.end());
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet found, Compare(sizes));
    size_t compared = sizes.size();
    if (derived.pool_may_differ) {
      if (!derived.differs_between_keys) samples = std::min(samples, kPoolSamples);
      GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet sampled,
                                 Compare(SampleSizes(derived.tables, samples)));
      const std::vector<SizeKey> witnesses = Witnesses(std::move(sampled).Release(), found);
      GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet witnessed, Compare(witnesses));
      found.Append(std::move(witnessed));
      compared += witnesses.size();
    }
    Record(compared, found);
    return derived.pool_may_differ ? CompareExtremes(derived, starts, found) : absl::OkStatus();
  }

  // Tries huge sizes and small workspaces. `known` has what the study has shown so far.
  absl::Status CompareExtremes(const DerivedStudy& derived, size_t starts, TransitionSet& known) {
    const std::vector<Transition> usual = known.transitions();
    std::vector<SizeKey> usual_sizes;
    if (derived.differs_between_keys) usual_sizes = SampleSizes(derived.tables, kFewestSamples);
    for (const Transition& each : usual) usual_sizes.push_back(each.changes.front().size);
    Study study = derived.study;
    const uint64_t ample = study.problem.workspace;
    for (const uint64_t workspace : {ample, uint64_t{0}}) {
      study.problem.workspace = workspace;
      std::vector<SizeKey> sizes;
      if (derived.differs_between_keys) {
        GEMMLOGIC_ASSIGN_OR_RETURN(sizes,
                                   LimitSizes(study, devices_, derived.tables, starts, jobs_));
      }
      if (workspace == 0) {
        sizes.insert(sizes.end(), usual_sizes.begin(), usual_sizes.end());
      }
      GEMMLOGIC_RETURN_IF_ERROR(KeepNews(study, sizes, known));
    }
    // A solution that takes more workspace than the last one fails a caller who offers only that.
    for (const Transition& each : usual) {
      const Change& change = each.changes.front();
      const ComparedDevice& on = *devices_[std::countr_zero(change.devices)];
      const Problem problem = derived.study.At(change.size);
      study.problem.workspace = WorkspaceOf(each.before, problem, on.before);
      if (study.problem.workspace == 0 ||
          study.problem.workspace >= WorkspaceOf(each.after, problem, on.after)) {
        continue;
      }
      GEMMLOGIC_RETURN_IF_ERROR(KeepNews(study, {change.size}, known));
    }
    return absl::OkStatus();
  }

  // Compares a variant of the current study at `sizes`. Such problems are rare in practice, so one
  // is kept only if it shows a new loss, or the first change of all.
  absl::Status KeepNews(const Study& study, const std::vector<SizeKey>& sizes,
                        TransitionSet& known) {
    report_.studies.push_back(study);
    report_.studies.back().environment = report_.after.options.environment;
    GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet tried, Compare(sizes));
    std::vector<Transition> news = std::move(tried).Release();
    if (!known.transitions().empty()) {
      std::erase_if(news, [](const Transition& each) { return !LosesItsOwnAnswer(each); });
    }
    const std::vector<SizeKey> witnesses = Witnesses(std::move(news), known);
    if (witnesses.empty()) {
      report_.studies.pop_back();
      return absl::OkStatus();
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet found, Compare(witnesses));
    Record(witnesses.size(), found);
    known.Append(std::move(found));
    return absl::OkStatus();
  }

  // Makes it the current study, under the variables of `shape`.
  absl::Status Begin(const Study& asked, const Shape& shape) {
    Study& study = report_.studies.emplace_back(asked);
    study.environment = report_.after.options.environment.With(shape.environment);
    for (const Device& device : study.devices) {
      if (report_.On(device) == nullptr) {
        GEMMLOGIC_RETURN_IF_ERROR(Bind(device, Shape(), report_.devices));
      }
      if (report_.On(device, study.environment) == nullptr) {
        GEMMLOGIC_RETURN_IF_ERROR(Bind(device, shape, report_.rebound));
      }
    }
    devices_.clear();
    for (const Device& device : study.devices) {
      devices_.push_back(report_.On(device, study.environment));
    }
    return absl::OkStatus();
  }

  absl::Status Bind(const Device& device, const Shape& shape,
                    std::vector<ComparedDevice>& list) const {
    const auto bind = [&](const Side& side) {
      return BindForShape(side.library, DeviceOfSide(side, device), side.options, shape);
    };
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector before, bind(report_.before));
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector after, bind(report_.after));
    list.push_back({device, std::move(before), std::move(after)});
    return absl::OkStatus();
  }

  std::vector<ComparedDevice>::iterator Find(const Device& device) {
    return std::ranges::find(report_.devices, device, &ComparedDevice::device);
  }

  absl::StatusOr<TransitionSet> Compare(absl::Span<const SizeKey> sizes) {
    const auto number = static_cast<uint32_t>(report_.studies.size() - 1);
    return CompareSizes(report_.studies.back(), number, devices_, sizes, matcher_, jobs_);
  }

  absl::Status Inspect(const Problem& problem, const Device& device) {
    const Selector& selector = devices_.front()->after;
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> choice, selector.Pick(problem));
    const std::string refusal = choice ? WhyCannotLaunch(selector, *choice, problem) : "";
    if (!choice) unanswered_.Add(problem, device);
    if (choice && choice->unranked) unranked_.Add(problem, device);
    if (!refusal.empty()) refused_.Add(problem, device, refusal);
    GEMMLOGIC_ASSIGN_OR_RETURN(const Likeness likeness, LikenessOf(*devices_.front(), problem));
    if (likeness == Likeness::kLaunchInDoubt) relaunched_.Add(problem, device);
    if (likeness == Likeness::kKernelInDoubt) unmatched_.Add(problem, device);
    return absl::OkStatus();
  }

  // Counts the current study.
  void Record(size_t sizes, const TransitionSet& found) {
    const Study& study = report_.studies.back();
    for (size_t device = 0; device < study.devices.size(); ++device) {
      Tally& on_device = Find(study.devices[device])->problems;
      on_device.compared += sizes;
      report_.problems.compared += sizes;
      report_.calls.compared += sizes * study.calls;
      for (const Transition& transition : found.transitions()) {
        const uint64_t count = std::ranges::count_if(
            transition.changes, [&](const Change& change) { return change.devices >> device & 1; });
        on_device.Add(transition.kind(), count);
        report_.problems.Add(transition.kind(), count);
        report_.calls.Add(transition.kind(), count * study.calls);
        if (transition.stops_running()) report_.cannot_launch += count;
      }
    }
    found_.Append(found);
  }

  DiffReport& report_;
  int jobs_;
  std::vector<const ComparedDevice*> devices_;  // The selectors of the current study.
  SolutionMatcher matcher_;
  TransitionSet found_;
  Unchanged unanswered_;
  Unchanged unranked_;
  Unchanged refused_;
  Unchanged relaunched_;
  Unchanged unmatched_;
};

// What a reader might take to be covered, and is not.
void NoteBlindSpots(DiffReport& report, const std::vector<TablePair>& pairs) {
  std::set<std::string> unasked;
  for (const TablePair& pair : pairs) {
    if (pair.same()) continue;
    for (const ProblemType& type : pair.versions().front()->table.problem_types()) {
      if (PlainKinds(type).empty()) unasked.insert(Summary(type));
    }
  }
  if (!unasked.empty()) {
    report.notes.push_back(
        absl::StrCat("Not compared, because no problem can be put to them: ", unasked.size(),
                     " of the problem types, such as ", *unasked.begin(), "."));
  }
}

void MarkIncomplete(DiffReport& report) {
  for (Transition& transition : report.transitions) {
    const Target* target = report.studies[transition.changes.front().study].devices.front().target;
    for (const std::string& missing : report.missing_files) {
      const auto competes = [&](const Outcome& side) {
        return side.choice && MayCompete(missing, side.choice->solution.file(), target);
      };
      if (competes(transition.before) || competes(transition.after)) {
        transition.missing_files.push_back(missing);
      }
    }
  }
}

}  // namespace

absl::StatusOr<DiffReport> Diff(const DiffOptions& options, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Sides sides, LoadSides(options, notes));
  DiffReport report = {.before = sides.before,
                       .after = sides.after,
                       .files = sides.files,
                       .derived = options.shapes.empty(),
                       .notes = sides.notes,
                       .only_device = sides.after.device ? sides.after.device : options.device,
                       .unread_shapes = options.unread_shapes.size(),
                       .missing_files = sides.missing_files};
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<TablePair> pairs,
                             PairTables(sides, options.shared.jobs));
  // An installed library's fingerprints cannot be compared with others.
  if (!report.before.library.installed() && !report.after.library.installed()) {
    report.solutions = FindSolutionChanges(pairs);
    GEMMLOGIC_ASSIGN_OR_RETURN(report.file_summaries, SummarizeFiles(sides, pairs));
  }
  NoteBlindSpots(report, pairs);

  const std::vector<Device> devices =
      report.only_device ? std::vector{*report.only_device} : DeviceVariants(sides.all);
  Differ differ(report, options.shared.jobs);
  GEMMLOGIC_RETURN_IF_ERROR(report.derived ? differ.CompareDerived(sides, pairs, devices)
                                           : differ.CompareShapes(options.shapes, devices));
  Notes doubts = std::move(differ).Finish();
  MarkIncomplete(report);
  if (!report.transitions.empty()) {
    report.verdict = DiffVerdict::kDiffers;
    return report;
  }
  if (report.derived) {
    GEMMLOGIC_ASSIGN_OR_RETURN(doubts, StructuralDifferences(sides, pairs, report.only_device));
  }
  report.unproved = sides.gaps;
  report.unproved.insert(report.unproved.end(), doubts.begin(), doubts.end());
  report.verdict = report.unproved.empty() ? DiffVerdict::kSame : DiffVerdict::kUnproved;
  return report;
}

}  // namespace gemmlogic::analysis
