// What the ranking needs of a Prediction table that no problem or device changes. It is worked out
// once for each table.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/selector/table.h"
#include "query/prediction/lower_bound.h"

namespace gemmlogic::prediction {

// A table's referenced solutions, family after family. An index into that order is called a place.
struct Lineup {
  struct Kernel {
    // The flops for each element of A, B and D that its tile moves in one iteration.
    double intensity;
    uint32_t slot;
    // Whether an earlier solution has the same values of all that ROCm 7 tells Origami.
    bool has_earlier_twin;
  };
  // A family with its members.
  struct Run {
    Family family;
    uint32_t first_place;
    std::vector<Quartet> quartets;
  };

  explicit Lineup(Table table);

  std::vector<Kernel> kernels;
  std::vector<Run> families;
  // Every place, from the highest intensity to the lowest.
  std::vector<uint32_t> densest_first;
};

}  // namespace gemmlogic::prediction
