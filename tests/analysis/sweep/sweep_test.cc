// A sweep against `select` and `plan`, size by size.
#include "gemmlogic/analysis/sweep.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "../diff/generator.h"
#include "gemmlogic/analysis/selection.h"
#include "gemmlogic/launch/plan.h"
#include "nlohmann/json.hpp"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test::sweeping {
namespace {

using analysis::Interval;
using analysis::SizeAxis;
using analysis::SizeRange;
using analysis::SizeSpan;
using analysis::Sweep;
using analysis::SweepFlag;
using analysis::SweptProblem;

std::vector<Interval> IntervalsOf(const Sweep& sweep) {
  std::vector<Interval> intervals;
  analysis::IntervalReader reader = sweep.Read(0);
  while (const std::optional<Interval> next = Must(reader.Next())) intervals.push_back(*next);
  return intervals;
}

// Returns what `select` gives for a problem, with its ranked answer or else its fallback.
analysis::Selection Selected(const Selector& selector, const Problem& problem) {
  analysis::Selection selection = {{problem, selector.device()}, selector};
  if (const std::optional<Choice> best = Must(selector.Best(problem))) {
    selection.choices = {*best};
  } else {
    selection.fallback = Must(selector.Scan(problem));
  }
  return selection;
}

bool IsListed(const Selector& selector, const Problem& problem) {
  const std::optional<Choice> best = Must(selector.Best(problem));
  return best && (best->solution.table().type() == LibraryType::kEquality ||
                  best->solution.table().type() == LibraryType::kRange);
}

// How often the cases had each thing that the property speaks of.
struct Seen {
  int intervals = 0;
  int unanswered = 0;
  int tuned_above = 0;
  std::array<int, analysis::kSweepFlagCount> flags = {};
};

// Checks the interval whose first size is at `index`, and moves that past its last.
void CheckInterval(const Sweep& sweep, const Interval& interval, uint64_t& index) {
  const SweptProblem& swept = sweep.swept();
  const Selector& selector = sweep.selectors().front();
  std::array<SizeSpan, analysis::kSweepFlagCount> flags = {};
  std::vector<uint64_t> workgroups;
  ASSERT_EQ(interval.sizes.first, swept.along.sizes[index]);
  for (uint64_t i = 0; i < interval.sizes.count; ++i, ++index) {
    const int64_t size = swept.along.sizes[index];
    const Problem problem = swept.At(size, interval.across_size);
    const std::vector<analysis::Serving> servings = ServingsOf(Selected(selector, problem));
    ASSERT_EQ(servings.empty(), !interval.serving.choice) << size;
    if (servings.empty()) continue;
    const auto& [choice, pool_size, facts, refusal] = servings.front();
    ASSERT_EQ(choice->solution, interval.serving.choice->solution) << size;
    ASSERT_EQ(choice->unranked, interval.serving.choice->unranked) << size;
    workgroups.push_back(facts.workgroups);
    const auto note = [&](SweepFlag flag, bool holds) {
      SizeSpan& span = flags[static_cast<size_t>(flag)];
      if (holds) span = {span.count == 0 ? size : span.first, size, span.count + 1};
    };
    note(SweepFlag::kIdle, std::cmp_less(2 * facts.workgroups, selector.device().cu_count));
    note(SweepFlag::kPadding, facts.padding > analysis::kHeavyPadding);
    note(SweepFlag::kFallback, choice->unranked);
    note(SweepFlag::kCannotLaunch, !WhyCannotLaunch(selector, *choice, problem).empty());
  }
  EXPECT_EQ(interval.sizes.last, swept.along.sizes[index - 1]);
  EXPECT_EQ(interval.flags, flags);
  if (workgroups.empty()) return;
  EXPECT_EQ(interval.workgroups.least, std::ranges::min(workgroups));
  EXPECT_EQ(interval.workgroups.most, std::ranges::max(workgroups));
}

void CheckJson(const Sweep& sweep, const Interval& interval) {
  const Problem problem = sweep.swept().At(interval.sizes.first, interval.across_size);
  nlohmann::json selected =
      nlohmann::json::parse(SelectionJson(Selected(sweep.selectors().front(), problem)));
  EXPECT_EQ(nlohmann::json::parse(IntervalJson(sweep, 0, interval))["solution"],
            selected["top"].empty() ? selected["fallback"] : selected["top"][0]);
}

void CheckTunedAbove(const Sweep& sweep, const Interval& interval) {
  // No row of the generator starts above 70, and no solution needs a multiple above 8.
  const int64_t end = std::max<int64_t>(interval.sizes.last, 80) + 8;
  std::optional<int64_t> expected;
  for (int64_t size = interval.sizes.last + 1; size <= end && !expected; ++size) {
    const Problem problem = sweep.swept().At(size, interval.across_size);
    if (IsListed(sweep.selectors().front(), problem)) expected = size;
  }
  EXPECT_EQ(interval.tuned_above, expected);
}

void CheckSweep(const Sweep& sweep, Seen& seen) {
  constexpr size_t kCloselyChecked = 20;
  const SweptProblem& swept = sweep.swept();
  const std::vector<Interval> intervals = IntervalsOf(sweep);
  uint64_t line = 0;
  uint64_t index = 0;
  for (size_t i = 0; i < intervals.size(); ++i) {
    const Interval& interval = intervals[i];
    const auto key = [](const std::optional<Choice>& choice) {
      return choice ? std::pair(choice->solution, choice->unranked) : std::pair(Solution(), false);
    };
    if (index > 0) {
      EXPECT_NE(key(interval.serving.choice), key(intervals[i - 1].serving.choice));
    }
    ASSERT_EQ(interval.across_size, swept.across ? swept.across->sizes[line] : 0);
    ASSERT_NO_FATAL_FAILURE(CheckInterval(sweep, interval, index));
    if (i < kCloselyChecked) {
      CheckJson(sweep, interval);
      CheckTunedAbove(sweep, interval);
    }
    if (index == swept.along.sizes.count()) std::tie(line, index) = std::pair(line + 1, 0);
    ++seen.intervals;
    seen.unanswered += interval.serving.choice ? 0 : 1;
    seen.tuned_above += interval.tuned_above ? 1 : 0;
    for (size_t flag = 0; flag < seen.flags.size(); ++flag) {
      seen.flags[flag] += interval.flags[flag].count > 0 ? 1 : 0;
    }
  }
  EXPECT_EQ(line, swept.across ? swept.across->sizes.count() : 1);
}

// Returns a sweep whose fixed sizes are those of some row, so that it meets that row.
SweptProblem RandomSweep(Generator& random, const Files& files) {
  const LogicText& file = files[random.Below(files.size())];
  const std::vector<int64_t>& key = file.rows[random.Below(file.rows.size())].size;
  const size_t stride = key.size() / std::tuple_size_v<SizeKey>;
  SweptProblem swept = {
      {.m = key[0], .n = key[stride], .k = key[3 * stride], .batch = key[2 * stride]}};
  swept.problem.bias_vector = random.Below(5) == 0;
  if (random.Below(5) == 0) swept.problem.workspace = 1000;
  const int axis = random.Below(4);
  const int64_t far = int64_t{1} << 32;
  swept.along = {
      static_cast<SizeAxis>(axis),
      Must(random.OneOf({SizeRange::Between(0, 100), SizeRange::Between(1, 1200),
                         SizeRange::Between(2, 300, 3), SizeRange::Between(8, far, far / 16),
                         SizeRange::Of({64, 1, 8, 4, 9})}))};
  if (random.Below(4) == 0) {
    swept.across = {static_cast<SizeAxis>((axis + 1 + random.Below(3)) % 4),
                    Must(SizeRange::Of({1, 4, 8}))};
  }
  return swept;
}

TEST(Sweeping, IntervalsEqualSelectSizeBySize) {
  Seen seen;
  for (int number = 0; number < 120; ++number) {
    SCOPED_TRACE(number);
    Generator random(number);
    const Files files = random.Library();
    const Behavior behavior = Must(Behavior::Profile(random.OneOf({"2024", "7.2", "2026"})));
    const Device device = Must(ParseDevice(random.OneOf({"mi300x", "mi300a", "mi300x-cpx"})));
    const Sweep sweep = Must(Sweep::Open(BuildFrom(files, behavior), RandomSweep(random, files),
                                         {device}, {.jobs = 1 + number % 2}));
    ASSERT_NO_FATAL_FAILURE(CheckSweep(sweep, seen));
  }
  EXPECT_GT(seen.intervals, 1000);
  EXPECT_GT(seen.unanswered, 10);
  EXPECT_GT(seen.tuned_above, 10);
  for (const int count : seen.flags) EXPECT_GT(count, 3);
}

TEST(Sweeping, JoinsIntervalsOverManyBlocksAndLooksPastTheRange) {
  const Library library = BuildFrom(
      {{},
       {.library_type = "Equality",
        .solutions = {Tile(64, 64)},
        .rows = {{{128, 16384, 1, 128}}, {{128, 16385, 1, 128}}, {{128, 50000, 1, 128}}}}});
  const std::vector<Interval> intervals =
      IntervalsOf(Must(Sweep::Open(library, Must(analysis::MakeSweptProblem({{"n", "1:40000"}})),
                                   {Must(ParseDevice("mi300x"))})));
  ASSERT_EQ(intervals.size(), 3);
  EXPECT_EQ(intervals[0].sizes, SizeSpan(1, 16383, 16383));
  EXPECT_EQ(intervals[0].tuned_above, 16384);
  EXPECT_EQ(intervals[1].sizes, SizeSpan(16384, 16385, 2));
  EXPECT_EQ(intervals[2].sizes, SizeSpan(16386, 40000, 23615));
  EXPECT_EQ(intervals[2].tuned_above, 50000);
  // 152 tiles of 128 are half of the 304 CUs.
  EXPECT_EQ(intervals[2].flagged(SweepFlag::kIdle).last, 151 * 128);
}

TEST(Sweeping, EqualsSelectOnUpstreamsLogic) {
  GEMMLOGIC_NEEDS_DATA();
  Seen seen;
  for (const char* type : {"bf16_r", "f16_r"}) {
    const Sweep sweep = Must(Sweep::Open(
        DataPath("logic-2024"),
        Must(analysis::MakeSweptProblem(
            {{"m", "1280"}, {"n", "1:6000"}, {"k", "8192"}, {"transA", "T"}, {"precision", type}})),
        {Must(ParseDevice("mi300x"))}, {.profile = Profile2024()}));
    uint64_t index = 0;
    for (const Interval& interval : IntervalsOf(sweep)) {
      ASSERT_NO_FATAL_FAILURE(CheckInterval(sweep, interval, index));
      ++seen.intervals;
    }
    EXPECT_EQ(index, 6000);
  }
  EXPECT_GT(seen.intervals, 20);
}

TEST(SweptSettings, FollowsTheConventionAndOrdersItsAxes) {
  const SweptProblem torch = Must(analysis::MakeSweptProblem(
      {{"convention", "torch"}, {"m", "16:100:16"}, {"n", "1280"}, {"k", "8192"}}));
  EXPECT_EQ(torch.along.axis, SizeAxis::kN);
  EXPECT_EQ(torch.along.sizes.count(), 6);
  EXPECT_EQ(torch.At(96),
            Must(analysis::MakeShapes(
                     {{"convention", "torch"}, {"m", "96"}, {"n", "1280"}, {"k", "8192"}}))
                .front()
                .problem);
  const SweptProblem two = Must(analysis::MakeSweptProblem({{"k", "8, 4,8"}, {"batch", "1:2"}}));
  EXPECT_EQ(two.along.axis, SizeAxis::kBatch);
  EXPECT_EQ(two.across->sizes.count(), 2);
  EXPECT_EQ(two.across->sizes[0], 4);
}

TEST(SweptSettings, NamesWhatIsWrong) {
  const std::pair<std::vector<analysis::FieldSetting>, const char*> cases[] = {
      {{{"n", "128"}}, "and none is"},
      {{{"m", "1:2"}, {"n", "1:2"}, {"k", "1:2"}}, "and 3 are"},
      {{{"n", "8:1"}}, "n: the range ends at 1, below its start 8"},
      {{{"n", "1:8:0"}}, "the step is 0"},
      {{{"n", "1:2:4096"}}, "a range is FIRST:LAST:STEP"},
      {{{"n", "-1:8"}}, "the size -1"},
      {{{"n", "1:"}}, "is not FIRST:LAST"},
      {{{"n", "1:2:3:4"}}, "is not FIRST:LAST"},
      {{{"n", "1,2:8"}}, "is not FIRST:LAST"},
      {{{"n", "4,096"}}, "is not FIRST:LAST"},
      {{{"lda", "128:256"}}, "lda: only m, n, k and the batch count"}};
  for (const auto& [settings, message] : cases) {
    EXPECT_TRUE(FailsWith(analysis::MakeSweptProblem(settings).status(), message));
  }
  const SweptProblem huge = Must(analysis::MakeSweptProblem({{"m", "1:99999"}, {"n", "1:99999"}}));
  EXPECT_TRUE(FailsWith(Sweep::Open(BuildFrom({{}}), huge, {Must(ParseDevice("mi300x"))}).status(),
                        "more than 4294967296 sizes"));
}

TEST(Facts, AreCountedFromTheTileAndTheSplit) {
  const Library library = BuildFrom({{.solutions = {Tile(128, 64, 32, {{"GlobalSplitU", "4"}})}}});
  const Selector selector = Must(library.Bind(Must(ParseDevice("mi300x-cpx"))));
  // 3 x 2 tiles in each of 2 batches, and 4 parts of each in f32.
  const Problem problem = {.m = 288, .n = 96, .k = 1024, .batch = 2};
  EXPECT_EQ(Must(analysis::ServingOf(selector, problem)).facts,
            LaunchFacts({.tile_m = 128,
                         .tile_n = 64,
                         .depth = 32,
                         .split = 4,
                         .workgroups = 48,
                         .waves = 48.0 / 38,
                         .padding = 1 - 0.75 * 0.75,
                         .workspace = uint64_t{48} * 128 * 64 * 4}));
}

TEST(Facts, AreThoseOfThePlan) {
  const Library library = Must(analysis::OpenLibrary(SourcePath("examples/decoder")));
  Generator random(0);
  int stream_k = 0;
  for (int i = 0; i < 500; ++i) {
    const Selector selector = Must(library.Bind(Must(ParseDevice(i % 2 ? "mi300x" : "mi350x"))));
    Problem problem = {.m = 1 + random.Below(9000),
                       .n = 1 + random.Below(1 << random.Below(13)),
                       .k = 8 + random.Below(9000),
                       .batch = 1 + random.Below(2),
                       .transpose_a = Transpose::kTranspose};
    problem.a_type = problem.b_type = problem.c_type = problem.d_type = DataType::kBf16;
    const analysis::Serving serving = Must(analysis::ServingOf(selector, problem));
    LaunchPlan plan;
    Must(Plan(selector, *serving.choice, problem, {.workspace = 1}, plan));
    const auto kernels = plan.kernels();
    const auto [x, y, z] =
        std::ranges::find(kernels, KernelLaunch::Role::kMain, &KernelLaunch::role)->workgroups;
    EXPECT_EQ(serving.facts.workgroups, uint64_t{x} * y * z);
    EXPECT_EQ(serving.facts.workspace, plan.workspace_bytes);
    stream_k += serving.facts.stream_k ? 1 : 0;
  }
  EXPECT_GT(stream_k, 10);
}

}  // namespace
}  // namespace gemmlogic::test::sweeping
