// The latency models of ROCm 7.1 and 7.2, and the picture of a cache that they have in common.
//
// The tiles behind one cache are taken to form a block of the grid, a strip wide. Each row of the
// block brings one tile of A into the cache and each column one of B, and every other read is a
// hit. A block of 4 x 8 square tiles makes 2 x 32 reads, of which 4 + 8 miss: its hit rate is
// 52 / 64.
//
// Kernels of equal merit are told apart by the last bit of their latencies, so these files multiply
// and divide in upstream's order.
#pragma once

#include <array>
#include <cstdint>

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

namespace rocm71 {

// Returns the cycles of the whole GEMM, for a kernel that is not ruled out.
double Cycles(const Workload& work);

// Wasted area weighs more in a larger batch than this.
inline constexpr uint64_t kMostFewBatches = 10;

// Factors on the matrix instructions and the loads of one iteration.
struct Slowdowns {
  double compute;
  double load;
};

// Returns those for a tile whose contiguous runs of A or B do not suit the cache lines, or ones.
Slowdowns SlowdownsOf(const ProblemType& type, const std::array<int, 3>& tile);

// Returns the factor on the cycles of a kernel that covers `k` in few steps of `depth`, and 1 for
// one that needs many.
double LoopFactor(uint64_t k, uint64_t depth);

}  // namespace rocm71

namespace rocm72 {

// Returns the cycles of the whole GEMM, for a kernel that is not ruled out.
double Cycles(const Workload& work);

// Returns the side of a square of one XCD's CUs.
double StripWidth(const Machine& machine);

// What a split of K adds to the epilogue, beside its bytes and additions.
inline constexpr double kFixUpCycles = 10'000;

}  // namespace rocm72

// A rectangle of tiles. Both figures are whole numbers.
struct Block {
  double rows;
  double columns;
};

// Returns the columns of the strips in which the kernel is taken to walk the grid, which may have
// fewer. That is its WorkGroupMapping in ROCm 7.1, and in 7.2 depends on the machine alone.
double StripWidth(const Workload& work);

// Returns the block that so many rows of a strip make in the grid. What is too long for the grid
// goes on in the strips beside it.
Block FoldStrip(const Workload& work, double rows);

// Returns the bytes that a block reads in one iteration if B's elements are as large as A's.
double BlockBytes(const Workload& work, Block block);

// These return how many rows fit the L2 beside so many columns, or the reverse, but at least 1.
double RowsThatFit(const Workload& work, double columns);
double ColumnsThatFit(const Workload& work, double rows);

// Returns the part of a block's reads that another of its tiles has made before.
double HitRate(const Workload& work, Block block);

// Returns the bytes that the L2s of the active CUs deliver in a cycle.
double ActiveL2Rate(const Workload& work);

}  // namespace gemmlogic::prediction
