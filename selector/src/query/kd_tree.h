// The cells of a GridBased table as points (M, N), for upstream's rounded-up nearest search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/types/span.h"
#include "query/grid_index.h"

namespace gemmlogic {

// Immutable, so it is safe to share between threads.
class KdTree {
 public:
  struct Neighbour {
    float distance;
    uint32_t cell;
  };
  enum class Rule : uint8_t {
    // At least the query's M and N, but for an axis on which the query is beyond the table.
    kRoundUpBoth,
    kRoundUpM,
  };

  explicit KdTree(const GridIndex& grid);
  ~KdTree();

  // The nearest cells that the rule allows, nearest first and ties by M, then N. Gives their
  // number. Allocates nothing.
  size_t Nearest(int64_t m, int64_t n, Rule rule, absl::Span<Neighbour> out) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gemmlogic
