// The order of a Prediction table's solutions. It allocates nothing.
//
// The fastest comes first, except that those within 1% of the fastest go by the arithmetic
// intensity of their tiles. Of kernels that take 1000, 1005 and 1020 cycles, the second comes first
// if its tile is denser than the first's, and the third comes last whatever its tile.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "query/prediction/latency_model.h"
#include "query/table_search.h"

namespace gemmlogic::prediction {

// Ranks one table for one query.
class Ranking {
 public:
  // Estimates each solution of the search's table.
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

  // Returns a solution's cycles, or NaN if it takes no part in the ranking.
  double Estimate(uint32_t slot);
  std::optional<Entry> EntryOf(uint32_t slot);
  bool Before(const Entry& left, const Entry& right) const;
  bool HasEarlierTwin(uint32_t slot) const;

  TableSearch& search_;
  const absl::Span<const SolutionRecord> solutions_;
  const LatencyModel model_;
  double fastest_;
  double densest_ = 0;
  std::array<double, kRemembered> cycles_;  // Only as many as the table has are initialised.
};

}  // namespace gemmlogic::prediction
