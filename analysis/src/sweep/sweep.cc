// A sweep asks the selector about every size. Predicates can make the answer change at any size, as
// one that needs N to be a multiple of 8 does, so no size can be passed over.
//
// The problems are numbered line after line, and taken a block at a time. The threads cut their own
// parts of a block into intervals, and those that meet at the border of two parts are joined. So
// the result does not depend on the threads, and memory is that of one block.
//
// For example, with parts of four sizes, the answers a a a b | b b c c | c c c c first make the
// intervals 1-3, 4, 5-6, 7-8 and 9-12, and then 1-3, 4-6 and 7-12. The last is held back until the
// next block shows where it ends.

#include "gemmlogic/analysis/sweep.h"

#include <algorithm>
#include <deque>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "sweep/tuned_sizes.h"

namespace gemmlogic::analysis {
namespace {

// A block has at most one interval for each of its sizes, which makes about 7 MB.
constexpr uint64_t kSizesPerPart = 512;
constexpr uint64_t kPartsPerBlock = 32;

uint64_t ProblemCount(const SweptProblem& swept) {
  return Product(swept.along.sizes.count(), swept.across ? swept.across->sizes.count() : 1);
}

absl::Status CheckSweep(const SweptProblem& swept, const std::vector<Device>& devices) {
  if (devices.empty()) return absl::InvalidArgumentError("no device is given for the sweep");
  if (swept.across && swept.across->axis == swept.along.axis) {
    return absl::InvalidArgumentError(absl::StrCat(Name(swept.along.axis), " is swept twice"));
  }
  if (ProblemCount(swept) > kMostSweptSizes) {
    return absl::InvalidArgumentError(absl::StrCat("the sweep has more than ", kMostSweptSizes,
                                                   " sizes; give a step, as in 16:4096:16"));
  }
  return Validate(swept.problem);
}

Interval IntervalOfOne(int64_t size, int64_t across_size, Serving serving) {
  const LaunchFacts& facts = serving.facts;
  Interval interval = {.sizes = {size, size, 1},
                       .across_size = across_size,
                       .workgroups = {facts.workgroups, facts.workgroups},
                       .waves = {facts.waves, facts.waves},
                       .padding = {facts.padding, facts.padding},
                       .workspace = {facts.workspace, facts.workspace},
                       .refusal = serving.refusal};
  const auto mark = [&](SweepFlag flag, bool holds) {
    if (holds) interval.flags[static_cast<size_t>(flag)] = interval.sizes;
  };
  if (serving.choice) {
    mark(SweepFlag::kIdle, facts.waves < kIdleWaves && !serving.choice->solution.spec().host);
    mark(SweepFlag::kPadding, facts.padding > kHeavyPadding);
    mark(SweepFlag::kFallback, serving.choice->unranked);
    mark(SweepFlag::kCannotLaunch, !serving.refusal.empty());
  }
  interval.serving = std::move(serving);
  return interval;
}

bool Continues(const Interval& earlier, const Interval& later) {
  const std::optional<Choice>& before = earlier.serving.choice;
  const std::optional<Choice>& after = later.serving.choice;
  if (earlier.across_size != later.across_size) return false;
  if (!before || !after) return !before && !after;
  return before->solution == after->solution && before->unranked == after->unranked;
}

void Extend(SizeSpan& span, const SizeSpan& later) {
  if (later.count == 0) return;
  span = {span.count == 0 ? later.first : span.first, later.last, span.count + later.count};
}

template <typename Value>
void Extend(Extremes<Value>& extremes, const Extremes<Value>& more) {
  extremes = {std::min(extremes.least, more.least), std::max(extremes.most, more.most)};
}

// Appends `later` to the intervals, as a part of the last one if it continues that.
void AppendInterval(std::deque<Interval>& intervals, Interval&& later) {
  if (intervals.empty() || !Continues(intervals.back(), later)) {
    intervals.push_back(std::move(later));
    return;
  }
  Interval& whole = intervals.back();
  Extend(whole.sizes, later.sizes);
  Extend(whole.workgroups, later.workgroups);
  Extend(whole.waves, later.waves);
  Extend(whole.padding, later.padding);
  Extend(whole.workspace, later.workspace);
  for (size_t flag = 0; flag < kSweepFlagCount; ++flag)
    Extend(whole.flags[flag], later.flags[flag]);
  if (whole.refusal.empty()) whole.refusal = std::move(later.refusal);
}

}  // namespace

class IntervalReader::State {
 public:
  State(Selector selector, FallbackFinder finder, SweptProblem swept, int jobs, bool count_pools)
      : selector_(std::move(selector)),
        finder_(std::move(finder)),
        swept_(std::move(swept)),
        jobs_(jobs),
        count_pools_(count_pools) {}

  absl::StatusOr<std::optional<Interval>> Next() {
    while (intervals_.size() < 2 && asked_ < count_) GEMMLOGIC_RETURN_IF_ERROR(AskBlock());
    if (intervals_.empty()) return std::nullopt;
    Interval& front = intervals_.front();
    GEMMLOGIC_ASSIGN_OR_RETURN(front.tuned_above,
                               tuned_.Above(front.sizes.last, front.across_size));
    Interval interval = std::move(front);
    intervals_.pop_front();
    return interval;
  }

 private:
  absl::Status AskBlock() {
    const uint64_t end = std::min(count_, asked_ + kPartsPerBlock * kSizesPerPart);
    std::vector<std::deque<Interval>> parts(CeilDiv(end - asked_, kSizesPerPart));
    GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(parts.size(), jobs_, [&](size_t part) {
      const uint64_t first = asked_ + part * kSizesPerPart;
      return AskPart(first, std::min(end, first + kSizesPerPart), parts[part]);
    }));
    for (std::deque<Interval>& part : parts) {
      for (Interval& interval : part) AppendInterval(intervals_, std::move(interval));
    }
    asked_ = end;
    return absl::OkStatus();
  }

  absl::Status AskPart(uint64_t first, uint64_t end, std::deque<Interval>& intervals) const {
    const SizeRange& along = swept_.along.sizes;
    for (uint64_t number = first; number < end; ++number) {
      const int64_t size = along[number % along.count()];
      const int64_t across_size = swept_.across ? swept_.across->sizes[number / along.count()] : 0;
      const Problem problem = swept_.At(size, across_size);
      GEMMLOGIC_ASSIGN_OR_RETURN(std::optional<Choice> choice, selector_.Best(problem));
      if (!choice) choice = finder_.Find(problem);
      AppendInterval(intervals,
                     IntervalOfOne(size, across_size,
                                   choice ? ServingOf(selector_, problem, *choice) : Serving()));
      if (count_pools_ && choice && choice->unranked && intervals.back().sizes.count == 1) {
        GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, selector_.Scan(problem));
        intervals.back().serving.pool_size = fallback->pool_size;
      }
    }
    return absl::OkStatus();
  }

  const Selector selector_;
  const FallbackFinder finder_;
  const SweptProblem swept_;
  const int jobs_;
  const bool count_pools_;
  const uint64_t count_ = ProblemCount(swept_);
  TunedSizes tuned_{selector_, swept_};
  uint64_t asked_ = 0;
  // Those that have not been handed out. The last one may go on in the next block.
  std::deque<Interval> intervals_;
};

absl::StatusOr<std::optional<Interval>> IntervalReader::Next() { return state_->Next(); }

absl::string_view Name(SweepFlag flag) {
  constexpr std::array<absl::string_view, kSweepFlagCount> kNames = {"idle", "padding", "fallback",
                                                                     "cannot_launch"};
  return kNames[static_cast<size_t>(flag)];
}

absl::StatusOr<Sweep> Sweep::Open(const std::string& name, SweptProblem swept,
                                  const std::vector<Device>& devices, const LibraryOptions& options,
                                  Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckSweep(swept, devices));
  std::vector<Shape> shapes;
  shapes.reserve(devices.size());
  for (const Device& device : devices) shapes.push_back({swept.problem, device});
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             OpenLibrary(name, options, {ScopeOf(shapes)}, notes));
  return Open(library, std::move(swept), devices, options);
}

absl::StatusOr<Sweep> Sweep::Open(const Library& library, SweptProblem swept,
                                  const std::vector<Device>& devices,
                                  const LibraryOptions& options) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckSweep(swept, devices));
  Sweep sweep(std::move(swept), options.jobs);
  for (const Device& device : devices) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector selector, BindLibrary(library, device, options));
    GEMMLOGIC_ASSIGN_OR_RETURN(FallbackFinder finder,
                               FallbackFinder::For(selector, sweep.swept_.problem));
    sweep.selectors_.push_back(std::move(selector));
    sweep.finders_.push_back(std::move(finder));
  }
  return sweep;
}

IntervalReader Sweep::Read(size_t device, bool count_pools) const {
  return IntervalReader(std::make_shared<IntervalReader::State>(
      selectors_[device], finders_[device], swept_, jobs_, count_pools));
}

}  // namespace gemmlogic::analysis
