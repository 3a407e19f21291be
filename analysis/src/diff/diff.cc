#include "gemmlogic/analysis/diff.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "binding.h"
#include "diff/comparison.h"
#include "diff/derived_sizes.h"
#include "diff/derived_studies.h"
#include "diff/problem_kinds.h"
#include "diff/solution_changes.h"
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

// A reader thinks of sizes around 2 to this power, and of any plain size before a batched one.
constexpr double kFamiliarLog2 = 10;
constexpr double kBatchOddness = 100;

// How far a size is from those that a reader thinks of.
double Oddness(const Change& change) {
  const auto& [m, n, batch, k] = change.size;
  const auto distance = [](int64_t size) {
    return std::abs(std::log2(static_cast<double>(size)) - kFamiliarLog2);
  };
  return distance(m) + distance(n) + distance(k) + (batch > 1 ? kBatchOddness : 0);
}

// The sampled sizes that show a transition on a device where nothing before them did. The others
// would only swell the report, and are not counted.
std::vector<SizeKey> Witnesses(std::vector<Transition> sampled, const TransitionSet& known) {
  TransitionSet shown;
  // That some huge size cannot launch is news only if it could before.
  const auto devices_shown = [&](const Transition& each) -> uint64_t& {
    const bool news = each.breaks_launch() && each.before.choice;
    Transition& place =
        shown.Between({each.before.choice}, news ? each.after : Outcome{each.after.choice});
    place.changes.resize(1);
    return place.changes.front().devices;
  };
  for (const Transition& transition : known.transitions()) {
    uint64_t& devices = devices_shown(transition);
    for (const Change& change : transition.changes) devices |= change.devices;
  }
  std::ranges::stable_partition(sampled,
                                [](const Transition& each) { return each.after.refusal.empty(); });
  std::set<SizeKey> witnesses;
  for (Transition& transition : sampled) {
    uint64_t& devices = devices_shown(transition);
    std::erase_if(transition.changes,
                  [&](const Change& change) { return (change.devices & ~devices) == 0; });
    std::ranges::stable_sort(transition.changes, {}, Oddness);
    for (const Change& change : transition.changes) {
      if ((change.devices & ~devices) != 0) witnesses.insert(change.size);
      devices |= change.devices;
    }
  }
  return {witnesses.begin(), witnesses.end()};
}

bool HasFallback(const Transition& transition) {
  const auto unranked = [](const Outcome& side) { return side.choice && side.choice->unranked; };
  return unranked(transition.before) || unranked(transition.after);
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
    const size_t samples = std::clamp(kSamples / sampled, kFewestSamples, kMostSamples);
    for (const DerivedStudy& each : studies)
      GEMMLOGIC_RETURN_IF_ERROR(CompareDerived(each, samples));
    return absl::OkStatus();
  }

  absl::Status CompareShapes(const std::vector<Shape>& shapes, const std::vector<Device>& devices) {
    for (const Shape& shape : MergeEqual(shapes)) {
      const Problem& problem = shape.problem;
      const SizeKey size = {problem.m, problem.n, problem.batch, problem.k};
      for (const Device& device : shape.device ? std::vector{*shape.device} : devices) {
        GEMMLOGIC_RETURN_IF_ERROR(Begin({problem, {device}, shape.calls}, shape));
        GEMMLOGIC_ASSIGN_OR_RETURN(TransitionSet found, Compare({size}));
        if (found.transitions().empty()) GEMMLOGIC_RETURN_IF_ERROR(Inspect(problem, device));
        Record(1, std::move(found));
      }
    }
    return absl::OkStatus();
  }

  void Finish() && {
    report_.transitions = std::move(found_).Release();
    unanswered_.Mention("No solution on either side", report_.notes);
    unranked_.Mention("The same pool on both sides, from which hipBLASLt's pick is arbitrary",
                      report_.notes);
    if (std::ranges::any_of(report_.transitions, HasFallback)) {
      report_.notes.push_back(absl::StrCat("Where an answer is a fallback, ", DescribeFallback(),
                                           ". The one shown stands for that pool."));
    }
    refused_.Mention("The same kernel, which cannot launch", report_.notes);
  }

 private:
  // Given problems that are badly served and have not changed.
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

  absl::Status CompareDerived(const DerivedStudy& derived, size_t samples) {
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
    Record(compared, std::move(found));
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
      return BindForShape(side.library, device, side.options, shape);
    };
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector before, bind(report_.before));
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector after, bind(report_.after));
    list.push_back({device, std::move(before), std::move(after)});
    return absl::OkStatus();
  }

  std::vector<ComparedDevice>::iterator Find(const Device& device) {
    return std::ranges::find(report_.devices, device, &ComparedDevice::device);
  }

  absl::StatusOr<TransitionSet> Compare(absl::Span<const SizeKey> sizes) const {
    const auto number = static_cast<uint32_t>(report_.studies.size() - 1);
    return CompareSizes(report_.studies.back(), number, devices_, sizes, jobs_);
  }

  absl::Status Inspect(const Problem& problem, const Device& device) {
    const Selector& selector = devices_.front()->after;
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> choice, selector.Pick(problem));
    const std::string refusal = choice ? WhyCannotLaunch(selector, *choice, problem) : "";
    if (!choice) unanswered_.Add(problem, device);
    if (choice && choice->unranked) unranked_.Add(problem, device);
    if (!refusal.empty()) refused_.Add(problem, device, refusal);
    return absl::OkStatus();
  }

  // Counts the current study.
  void Record(size_t sizes, TransitionSet found) {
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
      }
    }
    found_.Append(std::move(found));
  }

  DiffReport& report_;
  int jobs_;
  std::vector<const ComparedDevice*> devices_;  // The selectors of the current study.
  TransitionSet found_;
  Unchanged unanswered_;
  Unchanged unranked_;
  Unchanged refused_;
};

// What a reader might take to be covered, and is not.
void NoteBlindSpots(DiffReport& report, const std::vector<TablePair>& pairs) {
  std::set<std::string> unasked;
  for (const TablePair& pair : pairs) {
    if (pair.same) continue;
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

}  // namespace

absl::StatusOr<DiffReport> Diff(const DiffOptions& options, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Sides sides, LoadSides(options, notes));
  DiffReport report = {.before = sides.before,
                       .after = sides.after,
                       .files = sides.files,
                       .derived = options.shapes.empty(),
                       .notes = sides.notes};
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<TablePair> pairs,
                             PairTables(sides, options.shared.jobs));
  // An installed library's fingerprints cannot be compared with others.
  if (!report.before.library.installed() && !report.after.library.installed()) {
    report.solutions = FindSolutionChanges(pairs);
  }
  NoteBlindSpots(report, pairs);

  const std::vector<Device> devices =
      options.device ? std::vector{*options.device} : DeviceVariants(sides.all);
  Differ differ(report, options.shared.jobs);
  GEMMLOGIC_RETURN_IF_ERROR(report.derived ? differ.CompareDerived(sides, pairs, devices)
                                           : differ.CompareShapes(options.shapes, devices));
  std::move(differ).Finish();
  return report;
}

}  // namespace gemmlogic::analysis
