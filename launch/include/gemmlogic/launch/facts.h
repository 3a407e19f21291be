// What a selection means for the GPU: how its kernel divides a problem, and how much of the device
// that fills. These are counts, and not predictions of time.
#pragma once

#include <cstdint>

#include "gemmlogic/selector/selector.h"

namespace gemmlogic {

// The counts of one solution's main kernel for one problem. A count that does not fit 64 bits is
// kSaturated.
struct LaunchFacts {
  bool operator==(const LaunchFacts&) const = default;

  // The sides of the tiles into which D is cut, and the part of K that one iteration takes.
  int32_t tile_m = 0;
  int32_t tile_n = 0;
  int32_t depth = 0;
  // Whether workgroups share the iterations of all tiles evenly, in place of a fixed split.
  bool stream_k = false;
  // The parts into which GlobalSplitU cuts K. It is 1 if there is no such split, as with Stream-K.
  uint64_t split = 1;
  // The workgroups of the main kernel, along all axes together. Those of a host kernel are not
  // known, and this is then 0.
  uint64_t workgroups = 0;
  // The workgroups for each CU of the device. Below 1, some CUs get no work.
  double waves = 0;
  // The share of the tiles' area that lies outside D, from 0 to 1.
  double padding = 0;
  // The bytes of workspace that the launch takes.
  uint64_t workspace = 0;
};

// Returns the counts of `solution` for `problem` on the selector's device. They are those of
// Plan(), and are also given where that refuses the launch. `problem` must have passed Validate().
// It allocates nothing.
LaunchFacts FactsOf(const Selector& selector, const Solution& solution, const Problem& problem);

}  // namespace gemmlogic
