// The order of a Prediction table's solutions. It allocates nothing.
//
// The fastest comes first, except that those within 1% of the fastest go by the arithmetic
// intensity of their tiles. Of kernels that take 1000, 1005 and 1020 cycles, the second comes first
// if its tile is denser than the first's, and the third comes last whatever its tile.
//
// Each solution first gets the model's lower bound. The model itself is asked only about those
// whose bound is within a limit, which starts just above the fastest and is raised until enough are
// found.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "query/prediction/latency_model.h"
#include "query/table_search.h"

namespace gemmlogic::prediction {

// Ranks one table for one query.
class Ranking {
 public:
  // Finds the fastest solution of the search's table.
  explicit Ranking(TableSearch& search);

  // Offers the search the best of the solutions that accept the problem, as many as it wants.
  void OfferBest();

 private:
  struct Entry {
    double cycles;
    double intensity;  // 0 unless the kernel is within 1% of the fastest.
    uint32_t slot;
  };
  // Solutions beyond these are estimated again whenever they come up.
  static constexpr uint32_t kRemembered = 2048;

  const KernelSpec& spec(uint32_t slot) const { return solutions_[slot].spec; }
  bool latest() const { return model_.revision() == Revision::k2026; }

  bool TakesPart(uint32_t slot);
  // Returns a solution's cycles or, if they are above `limit`, maybe another figure that is. It
  // returns NaN for a solution that takes no part in the ranking.
  double Estimate(uint32_t slot, double limit);
  // Returns so many times the fastest kernel's cycles, or infinity if those are not positive.
  double Limit(double times) const;
  // Returns nothing if the solution is slower than `limit`, or is not to be offered.
  std::optional<Entry> EntryOf(uint32_t slot, double limit);
  // Puts the best solutions within `limit` into `out`, in order, and returns how many there are.
  size_t FindBest(double limit, absl::Span<Entry> out);
  bool Before(const Entry& left, const Entry& right) const;
  bool HasEarlierTwin(uint32_t slot) const;

  TableSearch& search_;
  const absl::Span<const SolutionRecord> solutions_;
  const LatencyModel model_;
  double fastest_;
  double densest_ = 0;
  // Only as many as the table has are initialised. Each is a lower bound until it is `estimated_`.
  std::array<double, kRemembered> cycles_;
  std::bitset<kRemembered> estimated_;
};

}  // namespace gemmlogic::prediction
