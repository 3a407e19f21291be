// A quick lower bound on the model's cycles, which spares the model most kernels of a table.
//
// It runs for every kernel in every query, so it sees a kernel in two parts. What follows from the
// Family is worked out once for all its members, of which a table of 500 has some dozens. The rest
// is worked out for four kernels at a time.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "gemmlogic/logic/kernel_spec.h"

namespace gemmlogic::prediction {

class LatencyModel;

// What the kernels of a family have in common.
struct Family {
  explicit Family(const KernelSpec& spec);
  auto operator<=>(const Family&) const = default;

  std::array<uint64_t, 3> instruction;
  int32_t depth;
  bool large;     // The tile has the area of 256 x 256, or a side of at least 512.
  bool outsized;  // The tile is beyond what the bound's floats can count.
  bool hand_scheduled;
  bool passes_caches_by;
};

// A figure for each of four kernels, in one of the processor's vector registers if it has any.
inline constexpr size_t kLanes = 4;
using Lanes [[gnu::vector_size(kLanes * sizeof(float))]] = float;

// What tells four kernels of one family apart.
struct Quartet {
  // Puts a kernel in `first_lane` and all later lanes, so that none stays empty.
  void Put(size_t first_lane, const KernelSpec& spec);

  Lanes m;  // These two are the sides of the macro tile.
  Lanes n;
  Lanes occupancy;
};

// Writes to `bounds`, for each lane of each quartet, a figure that the model's Cycles() is never
// below. It is minus infinity for a whole family where no other can be given. Returns the least.
float FindLowerBounds(const LatencyModel& model, const Family& family,
                      absl::Span<const Quartet> quartets, float* bounds);

}  // namespace gemmlogic::prediction
