#include "diff/limit_sizes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

// Which of M, N, the batch count and K grow together.
using Direction = std::array<bool, 4>;
constexpr Direction kDirections[] = {{true, false, false, false},
                                     {false, true, false, false},
                                     {false, false, true, false},
                                     {false, false, false, true},
                                     {true, true, false, false}};

// The search ends where a size no longer fits a kernel's argument, or a matrix any GPU's memory.
constexpr int64_t kLargestSize = UINT32_MAX;
constexpr uint64_t kMostElements = uint64_t{1} << 42;
// Each step is so many times the last.
constexpr int64_t kGrowth = 4;
// A size that fills any tile and is deep enough to split, and one that is small in every way.
constexpr SizeKey kFullSize = {513, 513, 1, 4097};
constexpr SizeKey kThinSize = {9, 9, 1, 65};

// Returns the `step`th odd multiple of `unit`. Such a size suits a solution that asks for multiples
// of `unit`, and no fussier one that could hide its loss.
int64_t OddMultiple(int64_t unit, int64_t step) { return unit * (2 * step + 1); }

// Where a search sets out, and the multiples that it keeps to.
struct Start {
  auto operator<=>(const Start&) const = default;

  SizeKey size;
  SizeKey units;
};

Start Near(SizeKey size, const SizeKey& units) {
  for (size_t axis = 0; axis < size.size(); ++axis) {
    size[axis] = OddMultiple(units[axis], size[axis] / units[axis] / 2);
  }
  return {size, units};
}

// Keeps `count` of the starts, evenly spread, and the last among them.
void AddSpread(const std::vector<Start>& all, size_t count, std::vector<Start>& starts) {
  count = std::min(count, all.size());
  for (size_t i = 1; i <= count; ++i) starts.push_back(all[i * all.size() / count - 1]);
}

std::vector<Start> StartsOf(const TablePairs& tables, size_t count) {
  std::set<SizeKey> units;
  std::set<Start> rows;
  for (const TablePair* pair : tables) {
    if (pair->same()) continue;
    for (const TablePair::Version* version : pair->versions()) {
      const Table& table = version->table;
      for (const uint32_t index : version->changed_rows) {
        const SizeKey multiples = MultiplesOf(table.solution(table.row(index).solution));
        units.insert(multiples);
        // No other size leads to a row that is for exactly one.
        if (pair->rows() != RowMeaning::kExactSize) {
          rows.insert({OwnSizes(table, index).back(), multiples});
        }
      }
      if (pair->searched_alike && HasRows(pair->type())) continue;
      for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
        units.insert(MultiplesOf(table.solution(slot)));
      }
    }
  }
  if (units.empty()) units.insert({1, 1, 1, 1});
  std::vector<Start> starts;
  const size_t plain = std::max<size_t>(count - std::min(rows.size(), count / 2), 2);
  for (const SizeKey& each : units) {
    if (starts.size() + 2 > plain) break;
    starts.insert(starts.end(), {Near(kFullSize, each), Near(kThinSize, each)});
  }
  AddSpread({rows.begin(), rows.end()}, count - starts.size(), starts);
  return starts;
}

// How well one side serves a problem.
struct Service {
  bool operator==(const Service&) const = default;

  bool answered = false;
  bool ranked = false;
  bool launches = false;
};

// Finds how one side serves the problems of a study.
class Probe {
 public:
  Probe(const TablePairs& tables, std::optional<TablePair::Version> TablePair::* side)
      : with_pool_(std::ranges::any_of(tables, [](const TablePair* pair) {
          return !pair->same() && !Info(pair->type()).ranked;
        })) {
    uint64_t walked_rows = 0;
    for (const TablePair* pair : tables) {
      // The ranked answer of an Equality table has no limit to find, as it is for its keys alone.
      if (!(pair->*side) || (!with_pool_ && pair->rows() == RowMeaning::kExactSize)) continue;
      const Table& table = (pair->*side)->table;
      if (pair->rows() == RowMeaning::kNearSizes) walked_rows += table.row_count();
      for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
        if (table.solution(slot).referenced()) solutions_.push_back(table.solution(slot));
      }
    }
    if (walked_rows < kRowsPerCheck * solutions_.size()) solutions_.clear();
  }

  absl::StatusOr<Service> ServiceOf(Fallbacks& side, const Problem& problem) const {
    const Selector& selector = side.selector();
    if (!solutions_.empty()) {
      GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
      const Query query = selector.QueryFor(problem);
      const auto refuses = [&](const Solution& each) { return bool{Admit(each, query).rejection}; };
      if (std::ranges::all_of(solutions_, refuses)) return Service();
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> choice,
                               with_pool_ ? side.Pick(problem) : selector.Best(problem));
    if (!choice) return Service();
    return Service{true, !choice->unranked, WhyCannotLaunch(selector, *choice, problem).empty()};
  }

 private:
  // A search passes about so many rows of a grid in the time of one check of a solution.
  static constexpr uint64_t kRowsPerCheck = 32;

  bool with_pool_;
  // These are all that could answer, where asking each is quicker than a search in vain through the
  // grids. Otherwise there are none. This pays in the diff of the corpus's tuning edit.
  std::vector<Solution> solutions_;
};

// The search from one start in one direction on one device. `edges` has the steps on either side of
// each limit that other devices have on this ray, and gains this device's.
class Ray {
 public:
  Ray(const Study& study, Comparer& on, const Start& start, const Direction& direction,
      const std::pair<Probe, Probe>& probes, std::set<int64_t>& edges)
      : study_(study),
        on_(on),
        start_(start),
        direction_(direction),
        probes_(probes),
        edges_(edges) {}

  // Adds the least size that was tried for each way in which the sides disagree.
  absl::Status Search(std::vector<SizeKey>& sizes) && {
    if (!IsInReach(SizeAt(0))) return absl::OkStatus();
    GEMMLOGIC_ASSIGN_OR_RETURN(Point last, Try(0));
    for (int64_t step = 1; IsInReach(SizeAt(step)); step *= kGrowth) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const Point next, Try(step));
      GEMMLOGIC_RETURN_IF_ERROR(Halve(last, next));
      last = next;
    }
    for (const Point& point : disagreements_) sizes.push_back(SizeAt(point.step));
    return absl::OkStatus();
  }

 private:
  struct Point {
    int64_t step = 0;
    std::pair<Service, Service> sides;
  };

  static bool IsInReach(const SizeKey& size) {
    const auto& [m, n, batch, k] = size;
    return std::ranges::max(size) <= kLargestSize &&
           std::max({Product(m, n, batch), Product(m, k, batch), Product(n, k, batch)}) <=
               kMostElements;
  }

  SizeKey SizeAt(int64_t step) const {
    SizeKey size = start_.size;
    for (size_t axis = 0; axis < size.size(); ++axis) {
      if (direction_[axis]) size[axis] = OddMultiple(start_.units[axis], step);
    }
    return size;
  }

  absl::StatusOr<Point> Try(int64_t step) {
    const Problem problem = study_.At(SizeAt(step));
    Point point = {step};
    GEMMLOGIC_ASSIGN_OR_RETURN(point.sides.first, probes_.first.ServiceOf(on_.before(), problem));
    GEMMLOGIC_ASSIGN_OR_RETURN(point.sides.second, probes_.second.ServiceOf(on_.after(), problem));
    if (point.sides.first == point.sides.second) return point;
    const auto known = std::ranges::find(disagreements_, point.sides, &Point::sides);
    if (known == disagreements_.end()) {
      disagreements_.push_back(point);
    } else {
      known->step = std::min(known->step, step);
    }
    return point;
  }

  // Devices mostly share their limits, so the known ones are tried first. That pays in
  // diff_benchmark, because a size beyond a limit is put to every row of a grid.
  absl::Status Halve(const Point& low, const Point& high) {
    if (low.sides == high.sides) return absl::OkStatus();
    if (high.step - low.step < 2) {
      edges_.insert({low.step, high.step});
      return absl::OkStatus();
    }
    const auto edge = edges_.upper_bound(low.step);
    const bool known = edge != edges_.end() && *edge < high.step;
    GEMMLOGIC_ASSIGN_OR_RETURN(const Point middle, Try(known ? *edge : (low.step + high.step) / 2));
    GEMMLOGIC_RETURN_IF_ERROR(Halve(low, middle));
    return Halve(middle, high);
  }

  const Study& study_;
  Comparer& on_;
  const Start& start_;
  const Direction& direction_;
  const std::pair<Probe, Probe>& probes_;
  std::set<int64_t>& edges_;
  std::vector<Point> disagreements_;
};

}  // namespace

absl::StatusOr<std::vector<SizeKey>> LimitSizes(const Study& study,
                                                absl::Span<Comparer* const> devices,
                                                const TablePairs& tables, size_t starts, int jobs) {
  const std::vector<Start> points = StartsOf(tables, starts);
  std::vector<std::vector<SizeKey>> found(points.size() * std::size(kDirections));
  const std::pair probes(Probe(tables, &TablePair::before), Probe(tables, &TablePair::after));
  const auto search = [&](size_t i) -> absl::Status {
    const Start& start = points[i % points.size()];
    const Direction& direction = kDirections[i / points.size()];
    std::set<int64_t> edges;
    for (Comparer* on : devices) {
      GEMMLOGIC_RETURN_IF_ERROR(Ray(study, *on, start, direction, probes, edges).Search(found[i]));
    }
    return absl::OkStatus();
  };
  GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(found.size(), jobs, search));
  std::set<SizeKey> sizes;
  for (const std::vector<SizeKey>& part : found) sizes.insert(part.begin(), part.end());
  return std::vector<SizeKey>(sizes.begin(), sizes.end());
}

}  // namespace gemmlogic::analysis
