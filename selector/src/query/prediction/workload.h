// One kernel on one problem, as the latency model lays it out on a machine.
#pragma once

#include <array>
#include <cstdint>

#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/selector/query.h"
#include "query/prediction/machine.h"

namespace gemmlogic::prediction {

inline constexpr double kCacheLineBytes = 128;
inline constexpr double kWaveLanes = 64;  // The model takes every wave to have so many threads.
// The value of NonTemporalA or NonTemporalB from which on an operand passes the caches by.
inline constexpr uint8_t kNonTemporal = 4;

inline double Real(uint64_t value) { return static_cast<double>(value); }

// A or B as a workgroup reads it.
struct Operand {
  double element_bytes;
  double extent;      // M or N.
  double tile_side;   // The macro tile's, along `extent`.
  double step_bytes;  // Of one iteration, in whole cache lines.
  bool cached;        // False with a non-temporal hint.
  bool k_is_contiguous;
};

// Counts of workgroups along each axis: of the whole launch, or of those that share a cache.
struct Extents {
  uint64_t parts = 0;  // Into which K is split.
  uint64_t m = 0;
  uint64_t n = 0;
  uint64_t batches = 0;
};

// Origami takes every kernel for a Stream-K kernel with one workgroup on each CU.
struct Workload {
  // `problem` has at least one element of D, and a device with the machine's CU count.
  Workload(const KernelSpec& kernel, const Query& problem, const Machine& on);

  const KernelSpec& spec;
  const Query& query;
  const Machine& machine;
  std::array<uint64_t, 3> instruction;
  Operand a;
  Operand b;
  Extents grid;  // Cut off where no cache sees further.
  double tiles_m;
  double tiles_n;
  uint64_t tiles;  // Of all batches.
  uint64_t active_cus;
  uint64_t rounds;
  uint64_t iterations;  // Of one part.
  bool separate_reduction;
};

// Returns the type in which the kernel multiplies. xf32 counts as one.
DataType MultipliedType(const ProblemType& type, Revision revision);
// Returns the cycles that the matrix instructions of one iteration take.
double ComputeCycles(const Workload& work);
// Returns the part of a tile's start and end that the other workgroups on its CU do not hide.
double Exposure(const Workload& work);

// Since ROCm 7.2 each iteration costs so much more, and one that K does not fill up to so much.
inline constexpr double kLoopCycles = 500;
inline constexpr double kRaggedKCycles = 50'000;

// Returns the macro tile's M and N, and DepthU.
inline std::array<int, 3> TileOf(const KernelSpec& spec) {
  return {spec.macro_tile_m, spec.macro_tile_n, spec.depth_u};
}

// Returns the instruction's m, n and k. A kernel without one counts as one of dot products.
std::array<uint64_t, 3> InstructionOf(const KernelSpec& spec);
inline constexpr std::array<uint64_t, 3> kDotProduct = {1, 1, 64};

}  // namespace gemmlogic::prediction
