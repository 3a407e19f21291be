#include "coverage/selections.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/wording.h"
#include "shapes/shape_lists.h"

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

void Count(const Shape& shape, Usage& usage) {
  ++usage.problems;
  usage.calls = Sum(usage.calls, shape.calls);
}

auto TieBreaker(const SelectionCounts::Kernel& kernel) { return kernel.solution.kernel_name(); }
auto TieBreaker(const SelectionCounts::Trouble& trouble) {
  return std::tie(trouble.shape.line, trouble.shape.problem, trouble.shape.environment);
}

template <typename T>
void SortByCalls(std::vector<T>& items) {
  std::sort(items.begin(), items.end(), [](const T& left, const T& right) {
    if (left.usage.calls != right.usage.calls) return left.usage.calls > right.usage.calls;
    return TieBreaker(left) < TieBreaker(right);
  });
}

class Counter {
 public:
  explicit Counter(bool swept) {
    result_.swept = swept;
    for (const LibraryTypeInfo& kind : LibraryTypes()) {
      if (kind.supported && kind.ranked) result_.hits.push_back({kind.type, HitName(kind.type)});
    }
  }

  void Add(const Shape& shape, const Serving& serving) {
    const std::optional<Choice>& choice = serving.choice;
    Count(shape, result_.all);
    if (!choice || choice->unranked) return AddMiss(shape, serving);
    for (SelectionCounts::Hits& hits : result_.hits) {
      if (hits.type == choice->solution.table().type()) Count(shape, hits.usage);
    }
    if (choice->estimate()) Count(shape, result_.estimates);
    if (choice->cu_fallback) Count(shape, result_.cu_fallbacks);
    if (choice->xf32_fallback) Count(shape, result_.xf32_fallbacks);
    AddKernel(shape, *choice);
    if (!serving.refusal.empty()) {
      Count(shape, result_.unlaunchable);
      if (!JoinsItsKind(shape, /*has_fallback=*/false, result_.cannot_launch)) {
        result_.cannot_launch.push_back({shape, {1, shape.calls}, serving.refusal});
      }
    }
  }

  SelectionCounts Finish() && {
    SortByCalls(result_.kernels);
    SortByCalls(result_.missed);
    SortByCalls(result_.cannot_launch);
    return std::move(result_);
  }

 private:
  void AddKernel(const Shape& shape, const Choice& choice) {
    const auto [place, is_new] =
        kernel_places_.try_emplace(choice.solution.kernel_name(), result_.kernels.size());
    if (is_new) result_.kernels.push_back({choice.solution});
    SelectionCounts::Kernel& kernel = result_.kernels[place->second];
    Count(shape, kernel.usage);
    kernel.estimate = kernel.estimate || choice.estimate();
  }

  void AddMiss(const Shape& shape, const Serving& serving) {
    std::optional<Fallback> fallback;
    if (serving.choice) fallback = {*serving.choice, serving.pool_size};
    Count(shape, result_.misses);
    if (fallback) Count(shape, result_.fallbacks);
    if (JoinsItsKind(shape, fallback.has_value(), result_.missed)) return;
    result_.missed.push_back({shape, {1, shape.calls}, serving.Trouble(), fallback});
  }

  // A sweep takes one kind after another, so the entries of the current kind are the last ones.
  bool JoinsItsKind(const Shape& shape, bool has_fallback,
                    std::vector<SelectionCounts::Trouble>& troubles) const {
    if (!result_.swept) return false;
    for (auto it = troubles.rbegin(); it != troubles.rend(); ++it) {
      if (WithoutSizes(it->shape.problem) != WithoutSizes(shape.problem)) break;
      if (it->fallback.has_value() != has_fallback) continue;
      Count(shape, it->usage);
      return true;
    }
    return false;
  }

  std::map<absl::string_view, size_t> kernel_places_;
  SelectionCounts result_;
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

absl::StatusOr<SelectionCounts> SelectShapes(Selectors& selectors, const Device& device,
                                             absl::Span<const Shape> shapes) {
  Counter counter(/*swept=*/false);
  std::vector<ServedShape> served;
  served.reserve(shapes.size());
  for (const Shape& shape : shapes) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, selectors.For(device, shape));
    ServedShape& each = served.emplace_back(ServedShape{shape});
    GEMMLOGIC_ASSIGN_OR_RETURN(each.serving, ServingOf(selector, shape.problem));
    counter.Add(shape, each.serving);
    if (each.serving.choice && !each.serving.choice->unranked) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(each.closest,
                               DescribeClosest(selectors.library(), selector, shape.problem));
  }
  SelectionCounts counts = std::move(counter).Finish();
  counts.shapes = std::move(served);
  return counts;
}

absl::StatusOr<SelectionCounts> SelectSweep(const Selector& selector) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::set<Problem> kinds, SweepKinds(selector));
  Counter counter(/*swept=*/true);
  for (const Problem& kind : kinds) {
    Shape shape = {kind};
    for (const int64_t m : kSweepSides) {
      for (const int64_t n : kSweepSides) {
        for (const int64_t k : kSweepDepths) {
          std::tie(shape.problem.m, shape.problem.n, shape.problem.k) = std::tie(m, n, k);
          GEMMLOGIC_ASSIGN_OR_RETURN(const Serving serving, ServingOf(selector, shape.problem));
          counter.Add(shape, serving);
        }
      }
    }
  }
  return std::move(counter).Finish();
}

}  // namespace gemmlogic::analysis
