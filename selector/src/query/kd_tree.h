// The cells of a GridBased table as points (M, N), for upstream's rounded-up nearest search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/types/span.h"
#include "image/rows.h"

namespace gemmlogic {

// It is immutable, so it is safe to share between threads.
class KdTree {
 public:
  struct Neighbour {
    float distance;
    Rows::Place place;
  };
  enum class Rule : uint8_t {
    // At least the query's M and N, but for an axis on which the query is beyond the table.
    kRoundUpBoth,
    kRoundUpM,
  };

  explicit KdTree(const Rows& rows);
  ~KdTree();

  // Fills `out` with the nearest cells that the rule allows, nearest first and ties by M, then N.
  // Returns their number, and allocates nothing.
  size_t Nearest(int64_t m, int64_t n, Rule rule, absl::Span<Neighbour> out) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gemmlogic
