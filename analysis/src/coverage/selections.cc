#include "coverage/selections.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "fallbacks.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "in_blocks.h"
#include "selection/tuned_rows.h"

namespace gemmlogic::analysis {
namespace {

// Hits in a kind of table that is not listed here go by that kind's own name.
constexpr std::pair<LibraryType, absl::string_view> kHitNames[] = {
    {LibraryType::kEquality, "exact"},
    {LibraryType::kRange, "range"},
    {LibraryType::kPrediction, "predicted"},
    {LibraryType::kGridBased, "grid"}};

absl::string_view HitName(LibraryType type) {
  for (const auto& [named, name] : kHitNames) {
    if (named == type) return name;
  }
  return Name(type);
}

// Powers of two, and a few sizes that no tile divides.
constexpr int64_t kSweepSides[] = {1,    16,   32,   64,   100,  128,  256,  512,
                                   1000, 1024, 2048, 4096, 5000, 8192, 16384};
constexpr int64_t kSweepDepths[] = {64, 256, 1000, 4096, 16384};

// What the counts need of one problem's answer.
struct CountedAnswer {
  uint64_t calls = 0;
  std::optional<Choice> choice;
  bool cannot_launch = false;  // It is looked into only for a ranked choice.
};

void Count(uint64_t calls, Usage& usage) {
  ++usage.problems;
  usage.calls = Sum(usage.calls, calls);
}

class Counter {
 public:
  explicit Counter(SelectionCounts& counts) : counts_(counts) {
    for (const LibraryTypeInfo& kind : LibraryTypes()) {
      if (kind.supported && kind.ranked) counts_.hits.push_back({kind.type, HitName(kind.type)});
    }
  }

  // Takes the answer for the next shape.
  void Add(const CountedAnswer& answer) {
    const auto& [calls, choice, cannot_launch] = answer;
    if (choice && !choice->unranked) {
      AddHit(calls, *choice);
      if (cannot_launch) {
        Count(calls, counts_.unlaunchable);
        AddTrouble(calls, unlaunchable_place_, counts_.cannot_launch);
      }
    } else {
      Count(calls, counts_.misses);
      if (choice) Count(calls, counts_.fallbacks);
      AddTrouble(calls, choice ? fallback_place_ : unanswered_place_, counts_.missed);
    }
    Count(calls, counts_.all);
    counts_.tuned.push_back(choice && IsTuned(*choice));
  }

  void Sort() {
    const auto calls = [](const auto& item) { return item.usage.calls; };
    std::ranges::sort(counts_.kernels, {}, [](const SelectionCounts::Kernel& kernel) {
      return kernel.solution.kernel_name();
    });
    std::ranges::stable_sort(counts_.kernels, std::greater(), calls);
    std::ranges::stable_sort(counts_.missed, std::greater(), calls);
    std::ranges::stable_sort(counts_.cannot_launch, std::greater(), calls);
  }

 private:
  void AddHit(uint64_t calls, const Choice& choice) {
    for (SelectionCounts::Hits& hits : counts_.hits) {
      if (hits.type == choice.solution.table().type()) Count(calls, hits.usage);
    }
    if (choice.estimate()) Count(calls, counts_.estimates);
    if (choice.cu_fallback) Count(calls, counts_.cu_fallbacks);
    if (choice.xf32_fallback) Count(calls, counts_.xf32_fallbacks);
    const auto [place, is_new] =
        kernel_places_.try_emplace(choice.solution.kernel_name(), counts_.kernels.size());
    if (is_new) counts_.kernels.push_back({choice.solution});
    SelectionCounts::Kernel& kernel = counts_.kernels[place->second];
    Count(calls, kernel.usage);
    kernel.estimate = kernel.estimate || choice.estimate();
  }

  // `last` is the latest entry for this sort of trouble. A sweep takes one kind of problem after
  // another, and has one such entry for each.
  void AddTrouble(uint64_t calls, std::optional<size_t>& last,
                  std::vector<SelectionCounts::Trouble>& troubles) const {
    const size_t shape = counts_.all.problems;
    if (!counts_.swept || !last ||
        counts_.shapes.KindOf(troubles[*last].shape) != counts_.shapes.KindOf(shape)) {
      last = troubles.size();
      troubles.push_back({shape});
    }
    Count(calls, troubles[*last].usage);
  }

  SelectionCounts& counts_;
  absl::flat_hash_map<absl::string_view, size_t> kernel_places_;
  std::optional<size_t> unlaunchable_place_;
  std::optional<size_t> fallback_place_;
  std::optional<size_t> unanswered_place_;
};

absl::StatusOr<std::set<Problem>> SweepKinds(const Selector& selector) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
  std::set<Problem> kinds;
  for (const Table& table : tables) {
    if (!Info(table.type()).ranked || selector.CheckTable(table)) continue;
    for (const ProblemType& type : table.problem_types()) {
      if (const std::optional<Problem> plain = PlainProblem(type)) kinds.insert(*plain);
    }
  }
  return kinds;
}

}  // namespace

absl::StatusOr<PackedShapes> SweptShapes(const Selector& selector) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::set<Problem> kinds, SweepKinds(selector));
  PackedShapes shapes;
  for (const Problem& kind : kinds) {
    Shape shape = {kind};
    for (const int64_t m : kSweepSides) {
      for (const int64_t n : kSweepSides) {
        for (const int64_t k : kSweepDepths) {
          std::tie(shape.problem.m, shape.problem.n, shape.problem.k) = std::tie(m, n, k);
          shapes.Add(shape);
        }
      }
    }
  }
  return shapes;
}

absl::StatusOr<SelectionCounts> CountSelections(const DeviceCoverage& coverage, PackedShapes shapes,
                                                bool swept, int jobs) {
  SelectionCounts counts = {.swept = swept, .shapes = std::move(shapes)};
  std::deque<Fallbacks> fallbacks(coverage.selectors.begin(), coverage.selectors.end());
  std::vector<Fallbacks*> by_kind;
  for (const Shape& kind : counts.shapes.kinds()) {
    by_kind.push_back(&fallbacks[&coverage.SelectorFor(kind) - coverage.selectors.data()]);
  }
  using Answers = std::vector<CountedAnswer>;
  const auto select = [&](size_t index, Answers& answers) -> absl::Status {
    const Shape shape = counts.shapes[index];
    Fallbacks& asked = *by_kind[counts.shapes.KindOf(index)];
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> choice, asked.Pick(shape.problem));
    answers.push_back({shape.calls, choice,
                       choice && !choice->unranked &&
                           !WhyCannotLaunch(asked.selector(), *choice, shape.problem).empty()});
    return absl::OkStatus();
  };
  Counter counter(counts);
  GEMMLOGIC_RETURN_IF_ERROR(
      InBlocks<Answers>(counts.shapes.size(), jobs, select, [&](const Answers& answers) {
        for (const CountedAnswer& answer : answers) counter.Add(answer);
      }));
  counter.Sort();
  return counts;
}

}  // namespace gemmlogic::analysis
