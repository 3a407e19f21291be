// The order of a Prediction table's solutions. It allocates nothing.
//
// The fastest comes first, except that those within 1% of the fastest go by the arithmetic
// intensity of their tiles. Of kernels that take 1000, 1005 and 1020 cycles, the second comes first
// if its tile is denser than the first's, and the third comes last whatever its tile.
//
// Each solution first gets the model's lower bound. The model itself is asked only about those
// whose bound is within a limit, which starts just above the least bound and is raised until the
// fastest is known. The answer is then collected from the densest kernel down, so a request for one
// solution ends at the first that is within 1%.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "query/prediction/latency_model.h"
#include "query/prediction/lineup.h"
#include "query/table_search.h"

namespace gemmlogic::prediction {

// Ranks one table for one query.
class Ranking {
 public:
  // Finds the fastest solution of the search's table, whose lineup is `lineup`.
  Ranking(TableSearch& search, const Lineup& lineup);

  // Offers the search the solutions in their order, until it has as many as it wants.
  void OfferBest();

 private:
  struct Entry {
    double cycles;
    double intensity;  // 0 unless the kernel is within 1% of the fastest.
    uint32_t slot;
  };
  // Places beyond these have no bound, and are estimated again whenever they come up.
  static constexpr uint32_t kRemembered = 2048;

  Table table() const { return Table(&search_.table()); }
  const KernelSpec& spec(uint32_t slot) const { return table().solution(slot).spec(); }
  bool latest() const { return model_.revision() == Revision::k2026; }

  // Fills `bounds_`, and returns the least that is positive.
  double FindBounds();
  void FindFastest(double least_bound);
  // Returns the model's cycles, or NaN for a kernel that takes no part in the ranking.
  double AskModel(const Lineup::Kernel& kernel);
  // Returns the same, and asks the model only once for a place that is remembered.
  double Estimate(uint32_t place);
  // Returns nothing if the kernel is slower than `limit`, or is not to be offered.
  std::optional<Entry> EntryOf(uint32_t place, double limit);
  // Puts the best solutions within `limit` that have not been offered into `out`, in order, and
  // returns how many there are.
  size_t FindNext(double limit, absl::Span<Entry> out);
  bool Before(const Entry& left, const Entry& right) const;

  TableSearch& search_;
  const Lineup& lineup_;
  const LatencyModel model_;
  double fastest_;
  // The highest intensity within 1% of the fastest, from when FindNext() has met it.
  double densest_ = -1;
  std::optional<Entry> last_offered_;
  // These are by place. Only the table's bounds and the `estimated_` cycles are initialised.
  std::array<float, kRemembered + kLanes> bounds_;
  std::array<double, kRemembered> cycles_;
  std::bitset<kRemembered> estimated_;
};

}  // namespace gemmlogic::prediction
