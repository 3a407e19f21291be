// How a persistent kernel is told which iterations are whose.
//
// A tile of D takes one iteration for each DepthU of K. With a workgroup for each tile, a last
// round of few tiles would leave most CUs idle. Stream-K launches a fixed grid instead, and shares
// out the iterations of some tiles evenly, across the tiles' borders. It shares the tiles of the
// short round and of one full round, so that no share is much smaller than a tile; the others go
// whole.
//
// For 10 tiles of 5 iterations on a grid of 4, ShareTiles() gives
//
//   tiles       4 + 10 % 4 = 6    and each workgroup also has one of the other 4 tiles
//   iterations  6 x 5 / 4 = 7
//   extra       6 x 5 % 4 = 2     so the four shares have 8, 8, 7 and 7 iterations
//
// The kernel finds its tiles by dividing by 5. A GPU is slow to divide, so it is also passed a
// reciprocal: x / 5 is (x * 0xCCCCCCCD) >> (32 + 2). kernels/src/device/schedule.h reads all this
// back.
#pragma once

#include <cstdint>

#include "plan/argument_writer.h"
#include "plan/call.h"

namespace gemmlogic {

// A divisor as a kernel takes it, to divide by multiplying and shifting.
struct Reciprocal {
  uint32_t number = 0;
  // The shift beyond 32 bits. Its top bit stands for bit 32 of `number`.
  uint32_t shift = 0;
};

// Returns a reciprocal that is exact for every 32-bit dividend. It is all zeros for a divisor of 0
// or of more than 32 bits.
Reciprocal ReciprocalOf(uint64_t divisor);

// The part of the work that is shared out by iterations.
struct SharedTiles {
  // The tiles that are shared. With a parallel reduction, it is the number of parts of each tile.
  uint64_t tiles = 0;
  // The iterations that each workgroup takes.
  uint64_t iterations = 0;
  // How many workgroups take one iteration more.
  uint64_t extra = 0;
};

// Returns how the call's tiles are shared, which is all zeros unless it uses Stream-K.
SharedTiles ShareTiles(const Call& call);

// Returns the iterations of all tiles together.
uint64_t TotalIterations(const Call& call);

// Writes the scheduling arguments that kernels take under Switch::kAdaptiveStreamK.
void PutSchedule(const Call& call, ArgumentWriter& out);

// Writes the longer list that they take without that switch, with reciprocals of the tile counts.
void PutScheduleWithTileDivisors(const Call& call, ArgumentWriter& out);

}  // namespace gemmlogic
